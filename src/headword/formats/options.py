"""What a writer may be told about its output."""

import re
from dataclasses import dataclass

from headword.model import HeadwordError

_PART = r"(?:[\w.~!$&'()*+,;=:@/?-]|%[0-9A-Fa-f]{2})*"
_HOST = r"//(?:[\w.~-]+@)?[\w.~-]+(?::[0-9]+)?(?=[/?#]|\Z)|///|(?!//)"
_IRI = re.compile(rf"[A-Za-z][A-Za-z0-9+.-]*:(?:{_HOST}){_PART}(?:#{_PART})?")


@dataclass(frozen=True, slots=True)
class Options:
    suffix: str = ""  # the extension of the output file
    base: str | None = None  # what every new IRI starts with

    def __post_init__(self) -> None:
        if self.base is not None and not is_iri(self.base):
            raise HeadwordError(f"the base {self.base!r} is not an absolute IRI, such as https://example.org/lexicon/")


def is_iri(text: str) -> bool:
    """Whether the text is an absolute IRI."""
    return _IRI.fullmatch(text) is not None
