"""The levels of a cascade, read from data."""

from __future__ import annotations

import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Label(NamedTuple):
    makes: str
    opens: str | None = None


class Level(NamedTuple):
    name: str
    labels: dict[str, Label]
    loose: str | None = None


@cache
def dictionary_levels() -> dict[str, Level]:
    levels = tomllib.loads(Path(__file__).with_name("levels.toml").read_text(encoding="utf-8"))
    own = {name: level.pop("labels") for name, level in levels.items()}
    found = {}
    for name, level in levels.items():
        labels = own.get(level.pop("includes", ""), {}) | own[name]
        found[name] = Level(name, {label: Label(**rest) for label, rest in labels.items()}, **level)
    return found
