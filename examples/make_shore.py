"""Typesets shore.txt as shore.pdf. Needs reportlab and Debian's fonts-liberation2."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

HERE = Path(__file__).parent
FONTS = Path("/usr/share/fonts/truetype/liberation2")
WIDTH, HEIGHT, MARGIN, GUTTER, INDENT = 468, 680, 42, 16, 8
COLUMN = (WIDTH - 2 * MARGIN - GUTTER) / 2
TOP, ROWS, LEADING, SIZE = HEIGHT - 66, 52, 11, 9
BLUE = (0.07, 0.24, 0.38)
# The font of each kind of field, and the marks round it.
STYLES = {
    "headword": ("Bold", "{}"),
    "pron": ("Regular", "/{}/"),
    "pos": ("Italic", "{}"),
    "sense": ("Bold", "{}"),
    "usage": ("Regular", "(*{}*)"),
    "definition": ("Regular", "{}."),
    "example": ("Italic", "{}."),
    "phrase": ("BoldItalic", "◊\u00a0{}"),
    "label": ("Regular", "{}"),
    "reference": ("Capitals", "{}."),
    "etymology": ("Regular", "[{}]"),
}
PREFACE = (
    "This little book gathers the words that a walker meets between the cliff top and low water: the shapes of the "
    "coast, the movements of the sea, and some of the creatures and boats that depend on both.",
    "Each word is followed by its British pronunciation and its part of speech. Senses are numbered, examples are in "
    "italics, and a lozenge introduces a phrase. Small capitals point to another entry. The origin of a word, where "
    "it is given, stands last in square brackets.",
    "The text was written by a language model as a sample for the *headword* toolkit. Anyone may copy it.",
)
# Where words may be broken at the end of a line.
BREAKS = """
chan-nel Com-pare coun-try danger-ously Eng-lish mak-ing over-board sea-son sea-ward sur-face
"""
_SYLLABLES = {word.replace("-", ""): word.split("-") for word in BREAKS.split()}

Entry = list[tuple[str, str]]


class Run(NamedTuple):
    text: str
    font: str = "Regular"
    size: float = SIZE
    rise: float = 0


Word = list[Run]


@dataclass
class Line:
    words: list[Word]
    indent: float
    space: float
    headword: str = ""
    footnote: str = ""


def read_entries(path: Path = HERE / "shore.txt", *, stars: bool = False) -> list[Entry]:
    """Each entry as its (kind, text) pairs in printed order. `stars` keeps the marks round italics."""
    text = path.read_text(encoding="utf-8")
    lines = (text if stars else text.replace("*", "")).splitlines()
    fields = ([field.partition(": ") for field in line.split(" | ")] for line in lines if line and line[0] != "#")
    return [[(kind, wording) for kind, _, wording in entry] for entry in fields]


def _words(text: str, font: str = "Regular", size: float = SIZE) -> list[Word]:
    if font == "Capitals":
        text, font, size = text.upper(), "Regular", size * 0.8
    words: list[Word] = [[]]
    for place, part in enumerate(text.split("*")):
        for count, piece in enumerate(part.split(" ")):
            if count:
                words.append([])
            if piece:
                words[-1].append(Run(piece.replace("\u00a0", " "), "Italic" if place % 2 else font, size))
    return words


def _entry_words(entry: Entry) -> list[Word]:
    words: list[Word] = []
    for (kind, text), (following, _) in zip(entry, [*entry[1:], ("", "")], strict=True):
        if kind == "homograph":
            words[-1].append(Run(text, "Bold", 6, 3.2))
        elif kind == "footnote":
            words[-1].append(Run("†", size=6, rise=3.2))
        else:
            font, marks = STYLES[kind]
            marks = "{}:" if following == "example" else marks
            words += _words(marks.format(text), font, SIZE + 0.6 if kind == "headword" else SIZE)
    return words


def _width(words: list[Word]) -> float:
    return sum(stringWidth(run.text, run.font, run.size) for word in words for run in word)


def _splits(word: Word) -> Iterator[tuple[Word, Word]]:
    """The ways to hyphenate a word, the longest first half first."""
    run, *rest = word
    letters = re.match(r"[A-Za-z]*", run.text)
    syllables = _SYLLABLES.get(letters[0] if letters else "", [])
    for count in range(len(syllables) - 1, 0, -1):
        cut = len("".join(syllables[:count]))
        yield [run._replace(text=run.text[:cut] + "-")], [run._replace(text=run.text[cut:]), *rest]


def _lines(words: list[Word], measure: float, hang: float = 0) -> list[Line]:
    """Justified lines, all but the first indented by `hang`."""
    lines: list[Line] = []
    space = words[0][0].size / 4
    while words:
        indent = hang if lines else 0
        room = measure - indent
        count = max(n for n in range(1, len(words) + 1) if _width(words[:n]) + 0.8 * space * (n - 1) <= room)
        if count < len(words) and words[count - 1][0].text.isdigit():  # a sense number stays with its sense
            count -= 1
        taken, words = words[:count], words[count:]
        for first, second in _splits(words[0]) if words else ():
            if _width([*taken, first]) + 0.8 * space * count <= room:
                taken, words = [*taken, first], [second, *words[1:]]
                break
        stretched = (room - _width(taken)) / max(len(taken) - 1, 1)
        lines.append(Line(taken, indent, stretched if words else min(space, stretched)))
    return lines


def _columns(entries: list[Entry]) -> list[list[Line | str]]:
    """The rows of each column: a line of text, or a string that is a letter heading or empty."""
    columns: list[list[Line | str]] = [[]]
    room, letter = ROWS, ""
    for entry in entries:
        headword = entry[0][1]
        for line in _lines(_entry_words(entry), COLUMN, INDENT):
            line.headword = headword
            if any(run.text == "†" for word in line.words for run in word):
                line.footnote = dict(entry)["footnote"]
            rows: list[Line | str] = [line] if headword[0] == letter else ["", headword[0].upper(), line]
            letter, needed = headword[0], len(rows) + (3 if line.footnote else 0)
            if needed > room:
                columns.append([])
                room = ROWS
            columns[-1] += rows
            room -= needed
    return columns


def _draw(canvas: Canvas, line: Line, x: float, y: float) -> None:
    x += line.indent
    for word in line.words:
        for run in word:
            canvas.setFont(run.font, run.size)
            canvas.drawString(x, y + run.rise, run.text)
            x += _width([[run]])
        if word is not line.words[-1]:
            canvas.drawString(x, y, " ")
        x += line.space


def _heading(canvas: Canvas, text: str, font: str, size: float, y: float, x: float = WIDTH / 2) -> None:
    canvas.setFont(font, size)
    canvas.setFillColorRGB(*BLUE)
    canvas.drawCentredString(x, y, text)
    canvas.setFillGray(0)


def _front_matter(canvas: Canvas, author: str, imprint: str) -> None:
    _heading(canvas, "A SMALL DICTIONARY", "Regular", 24, 470)
    _heading(canvas, "of the", "Italic", 17, 436)
    _heading(canvas, "SHORE", "Regular", 46, 384)
    for y in (346, 338, 330):  # three waves
        for x in range(WIDTH // 2 - 48, WIDTH // 2 + 48, 24):
            canvas.bezier(x, y, x + 10, y + 9, x + 14, y - 9, x + 24, y)
    _heading(canvas, author, "Italic", 13, 280)
    _heading(canvas, imprint, "Regular", 9, 80)
    canvas.showPage()
    _heading(canvas, "Preface", "Regular", 18, 520)
    baseline = 484
    for paragraph in PREFACE:
        for line in _lines(_words(paragraph, size=11), WIDTH - 180):
            _draw(canvas, line, 90, baseline)
            baseline -= 15
        baseline -= 7
    canvas.showPage()


def _page(canvas: Canvas, columns: list[list[Line | str]], number: int) -> None:
    headwords = [row.headword for column in columns for row in column if isinstance(row, Line) and not row.indent]
    canvas.setFont("Bold", 10)
    canvas.drawString(MARGIN, TOP + 24, headwords[0])
    canvas.drawRightString(WIDTH - MARGIN, TOP + 24, headwords[-1])
    canvas.setLineWidth(0.4)
    canvas.line(MARGIN, TOP + 18, WIDTH - MARGIN, TOP + 18)
    foot = TOP - (ROWS - 1) * LEADING
    for x, column in zip((MARGIN, MARGIN + COLUMN + GUTTER), columns, strict=False):
        for place, row in enumerate(column):
            y = TOP - place * LEADING
            if isinstance(row, Line):
                _draw(canvas, row, x, y)
            elif row:
                _heading(canvas, row, "Bold", 14, y + 2, x + COLUMN / 2)
        for note in (row.footnote for row in column if isinstance(row, Line) and row.footnote):
            canvas.line(x, foot + 20, x + 48, foot + 20)
            for place, line in enumerate(_lines(_words(f"† {note}", size=7.5), COLUMN)):
                _draw(canvas, line, x, foot + 9 - 9 * place)
    canvas.setFont("Regular", SIZE)
    canvas.drawCentredString(WIDTH / 2, foot - 24, str(number))
    canvas.showPage()


def make(path: Path = HERE / "shore.pdf") -> None:
    """Write the book. The same source and fonts give the same bytes."""
    for font in ("Regular", "Italic", "Bold", "BoldItalic"):
        registerFont(TTFont(font, FONTS / f"LiberationSerif-{font}.ttf"))
    about = tomllib.loads((HERE / "shore.toml").read_text(encoding="utf-8"))
    canvas = Canvas(str(path), (WIDTH, HEIGHT), invariant=True, initialFontName="Regular", lang=about["lang"])
    canvas.setTitle(about["title"])
    canvas.setAuthor(about["authors"][0])
    canvas.setSubject("Words of the coast")
    canvas.setCreator("make_shore.py")
    _front_matter(canvas, about["authors"][0], f"{about['date']} · {about['licence']}")
    columns = _columns(read_entries(stars=True))
    for start in range(0, len(columns), 2):
        _page(canvas, columns[start : start + 2], start // 2 + 1)
    canvas.save()


if __name__ == "__main__":
    make()
