import pytest

from headword import formats
from headword.model import Report

DOCUMENT = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
<titleStmt><title>Harbour Words</title></titleStmt></fileDesc></teiHeader>
<text><body>{}</body></text></TEI>"""


@pytest.fixture
def read(tmp_path):
    """Read a whole file, given as text or bytes."""

    def read(content):
        path = tmp_path / "words.xml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return formats.read(path, Report())

    return read


@pytest.fixture
def read_body(read):
    """Read a P5 document with the given body, which starts on line 3."""
    return lambda body: read(DOCUMENT.format(body))
