from pathlib import Path

import pytest
from hypothesis import settings

import headword

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shore_pdf():
    return Path(__file__).parents[1] / "examples" / "shore.pdf"


@pytest.fixture(scope="session")
def shore(shore_pdf):
    """The example dictionary, parsed, and its report."""
    report = headword.Report()
    return headword.parse(shore_pdf, report=report), report
