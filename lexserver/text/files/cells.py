"""CSV and TSV, as spreadsheets and programs save them."""

import csv
import io
import re
from collections import Counter
from contextlib import suppress
from itertools import islice

from lexserver.errors import UserError

Rows = list[list[str]]

_SAMPLE_ROWS, _SAMPLE_CHARACTERS = 200, 500_000
_DECLARED = re.compile(r"\Asep=.\n")  # Excel's

csv.field_size_limit(2**31 - 1)  # a cell may hold a whole text


def read_cells(text: str, delimiter: str | None = None, *, whole: bool = False) -> Rows:
    """With `whole`, a cell may run over several lines, so quotation marks that do not match are an error."""
    text = _DECLARED.sub("", text)
    delimiter = delimiter or max("\t,;|", key=lambda each: _regularity(text[:_SAMPLE_CHARACTERS], each))
    with suppress(csv.Error):
        return list(csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True))
    if whole:
        raise UserError("damaged-file", "A cell's quotation marks do not match. Save the table again.")
    # Its quotation marks are only text, so one that is never closed must not swallow later rows.
    return [line.split(delimiter) for line in text.split("\n")]


def _regularity(sample: str, delimiter: str) -> float:
    """The share of rows that split, and split alike. A delimiter that is only in the text splits few so."""
    rows: Rows = []
    with suppress(csv.Error):
        rows += islice(
            csv.reader(io.StringIO(sample), delimiter=delimiter, skipinitialspace=True), _SAMPLE_ROWS
        )
    widths = Counter(len(row) for row in rows if row)
    share = max((count / widths.total() for width, count in widths.items() if width > 1), default=0)
    opens = any(len(row) > 1 for row in rows[:1])
    return (share if opens or share > 0.5 else -share) + opens / 100
