"""Write TEI Lex-0.

The model uses Lex-0's own words, so little is renamed. Lex-0 has no line or page breaks, no unparsed text and
few phrase elements: these become a `seg`, `metamark` or `note` that is marked with the old name.
"""

from typing import BinaryIO

from headword.formats.options import Options
from headword.formats.tei.schema import load_schema
from headword.formats.tei.writer import write_tei
from headword.model import Lexicon, Report


def write(lexicon: Lexicon, stream: BinaryIO, report: Report, options: Options) -> None:
    write_tei(lexicon, stream, report, load_schema("lex0"))
