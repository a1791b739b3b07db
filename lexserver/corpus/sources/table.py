"""A table with a text in each row, such as Tatoeba's sentences. The other columns are the row's metadata."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from lexserver.corpus.documents import Document
from lexserver.text.files.cells import read_cells
from lexserver.text.files.plain import paragraphs
from lexserver.text.japanese.language import japanese_characters
from lexserver.text.japanese.ruby import without_markup

TRANSLATION = "translation"
_SAMPLE_ROWS = 200
_SHORTEST_SENTENCE = 10  # letters, on average
_COLUMN_NAME = re.compile(r"[^\W\d][\w -]{0,29}|")


def recognises(suffix: str, head: str) -> bool:
    return suffix in (".tsv", ".csv")


def read(text: str) -> Iterator[Document]:
    rows = list(filter(any, read_cells(text)))
    if not rows:
        return
    width = max(map(len, rows[:_SAMPLE_ROWS]))
    has_header = len(rows) > 1 and width > 1 and _is_header(rows[0], rows[1])
    names = [name.strip() for name in rows.pop(0)] if has_header else []
    columns = ["".join(cells) for cells in zip_longest(*rows[:_SAMPLE_ROWS], fillvalue="")]
    letters = [sum(map(str.isalpha, column)) for column in columns]
    japanese = list(map(japanese_characters, columns))
    # Japanese beside its translation is a Japanese corpus, but English beside its writers' names is not.
    is_japanese = max(japanese) * 6 >= max(letters)
    main = japanese.index(max(japanese)) if is_japanese else letters.index(max(letters))
    keys = {place: name for place, name in enumerate(names) if name}
    others = [place for place in range(len(columns)) if not japanese[place] and " " in columns[place]]
    if is_japanese and others:
        longest = max(others, key=letters.__getitem__)
        if letters[longest] >= _SHORTEST_SENTENCE * min(len(rows), _SAMPLE_ROWS):
            keys[longest] = TRANSLATION
    for row in rows:
        about = {
            keys.get(place, f"column {place + 1}"): cell for place, cell in enumerate(row) if place != main
        }
        own = row[main] if main < len(row) else ""
        yield Document("", {key: cell for key, cell in about.items() if cell}, _prose(own))


def _is_header(first: list[str], second: list[str]) -> bool:
    return all(_COLUMN_NAME.fullmatch(cell.strip()) for cell in first) and max(map(len, first)) < max(
        map(len, second)
    )


def _prose(cell: str) -> str:
    return without_markup(paragraphs(cell) if "\n" in cell else cell.strip())
