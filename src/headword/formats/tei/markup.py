"""The table `mappings/markup.tsv`, which gives the model's words for the elements and types of other TEI."""

import csv
from functools import cache
from typing import NamedTuple

from headword.resources import MAPPINGS


class Habit(NamedTuple):
    """One row. An empty `type` or `within` matches any; an empty `new_type` leaves the type alone."""

    element: str
    type: str
    within: str
    new_element: str
    new_type: str
    lmf: str  # "yes" if the element or type is LMF's own word for the new one


@cache
def habits() -> dict[str, list[Habit]]:
    """The rows for each element, in the order of the file."""
    found: dict[str, list[Habit]] = {}
    with (MAPPINGS / "markup.tsv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file, dialect="excel-tab", restval=""):
            found.setdefault(row["element"], []).append(Habit(**row))
    return found


@cache
def lmf_names() -> dict[tuple[str, str | None], tuple[str, str]]:
    """LMF's element and type for the model's."""
    rows = (row for rows in habits().values() for row in rows if row.lmf)
    return {(row.new_element, row.new_type): (row.element, row.type) for row in rows}
