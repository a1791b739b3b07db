"""A table with a text in each row, such as Tatoeba's sentences. The other columns are the row's metadata."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from lexserver.corpus.documents import Document
from lexserver.text.files.cells import Rows, read_cells
from lexserver.text.files.plain import ends_sentence, paragraphs
from lexserver.text.japanese.language import japanese_characters
from lexserver.text.japanese.ruby import without_markup

TRANSLATION = "translation"
SAMPLE_ROWS = 200
_TITLE_ROWS = 10  # that may stand above a header
_SHORTEST_SENTENCE = 10  # letters, on average
_LONGEST_LABEL = 40


def recognises(suffix: str, head: str) -> bool:
    return suffix in (".tsv", ".csv")


def read(text: str) -> Iterator[Document]:
    return read_rows(read_cells(text))


def read_rows(rows: Rows) -> Iterator[Document]:
    rows = list(filter(any, rows))
    top = _header_row(rows)
    return documents_of([], rows) if top is None else documents_of(rows[top], rows[top + 1 :])


def _header_row(rows: Rows) -> int | None:
    """The fullest row of labels above the first sentence. Titles and notes may stand above it."""
    width = max(map(_filled, rows[:SAMPLE_ROWS]), default=0)
    labelled = []
    for number, row in enumerate(rows[:-1][:_TITLE_ROWS]):
        if _filled(row) <= max(width / 2, 1):
            continue
        if any(map(_is_prose, row)):
            break
        if not any(cell.strip()[:1].isdigit() for cell in row):
            labelled.append(number)
    top = max(labelled, key=lambda number: _filled(rows[number]), default=None)
    below = (len(cell) for row in rows[(top or 0) + 1 : SAMPLE_ROWS] for cell in row)
    return top if top is not None and max(map(len, rows[top])) < max(below) else None


def _filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def _is_prose(cell: str) -> bool:
    return len(cell) > _LONGEST_LABEL or (
        ends_sentence(cell.strip()) and not re.search(r"(?i)\bno\.|:", cell)
    )


def documents_of(header: list[str], rows: Rows) -> Iterator[Document]:
    columns = ["".join(cells) for cells in zip_longest(*rows[:SAMPLE_ROWS], fillvalue="")]
    letters = [sum(map(str.isalpha, column)) for column in columns]
    if not any(letters):
        return
    japanese = list(map(japanese_characters, columns))
    # Japanese beside its translation is a Japanese corpus, but English beside its writers' names is not.
    is_japanese = max(japanese) * 6 >= max(letters)
    main = japanese.index(max(japanese)) if is_japanese else letters.index(max(letters))
    keys = {place: _tidy(name) for place, name in enumerate(header) if name.strip()}
    others = [place for place, column in enumerate(columns) if not japanese[place] and " " in _tidy(column)]
    if is_japanese and others:
        longest = max(others, key=letters.__getitem__)
        if letters[longest] >= _SHORTEST_SENTENCE * min(len(rows), SAMPLE_ROWS):
            keys[longest] = TRANSLATION
    for row in rows:
        about = {
            keys.get(place) or f"column {place + 1}": value
            for place, cell in enumerate(row)
            if place != main and (value := _tidy(cell))
        }
        yield Document("", about, _prose(row[main] if main < len(row) else ""))


def _tidy(cell: str) -> str:
    return " ".join(cell.split())


def _prose(cell: str) -> str:
    return without_markup(paragraphs(cell) if "\n" in cell else cell.strip())
