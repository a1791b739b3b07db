"""Rows of cells, from a list or table as people and spreadsheets save it."""

import unicodedata
from collections.abc import Iterator

from lexserver.errors import TooLargeError, UserError
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.lists import FUNCTION_WORDS
from lexserver.text.files.cells import read_cells

_INVISIBLE = dict.fromkeys(map(ord, "\u200b\u00ad\ufeff"))
MOST_CELLS = 4_000_000
_SAMPLE_LINES = 200


def likeliest_delimiter(text: str, delimiters: str) -> str:
    """The first of them that is on at least half of the lines, or else the one that is on most."""
    lines = [line for line in text[:100_000].split("\n") if line.strip() and line[0] != "#"][:_SAMPLE_LINES]
    counts = {delimiter: sum(delimiter in line for line in lines) for delimiter in delimiters}
    return next(
        (one for one in delimiters if counts[one] * 2 >= len(lines)), max(counts, key=counts.__getitem__)
    )


def read_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    """Rows that hold something, less comments. Cells are trimmed."""
    if text.count("\n") + text.count(delimiter) > MOST_CELLS:
        raise TooLargeError("too-large", f"The table has over {MOST_CELLS:,} cells. Import it in parts.")
    for row in read_cells(text, delimiter):
        if any(cells := list(map(tidy, row))) and cells[0][:2] not in ("#", "# "):
            yield cells


def tidy(cell: str) -> str:
    return " ".join(
        (cell if cell.isascii() else unicodedata.normalize("NFC", cell).translate(_INVISIBLE)).split()
    )


def is_english(item: str) -> bool:
    return bool(item) and all(word in FUNCTION_WORDS or dictionary_forms(word) for word in item.split()[:2])


def refuse_packages(content: bytes, advice: str) -> None:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF", b"SQLite format")):
        raise UserError("not-text", advice)
