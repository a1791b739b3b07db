"""Tables as text: the rule tables in data/, and exports that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

# A spreadsheet may trim spaces, and in much of Europe it splits a CSV file at semicolons.
_FORMULA_START = re.compile(r'^(?=\s*[=+@-]|[\t\r])|(?<=;)(?=[ "]*[=+@]|"*-)')


def read_table(path: Path) -> list[dict[str, str]]:
    """The rows of a tab-separated table with a header. A line that starts with `#` is a comment."""
    with path.open(encoding="utf-8", newline="") as file:
        lines = (line for line in file if not line.startswith("#"))
        return list(csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE, restval=""))


def delimited(header: Sequence[str], rows: Iterable[Iterable[object]], delimiter: str) -> Iterator[str]:
    """Lines of CSV or TSV in which no text cell can run as a formula."""
    line = io.StringIO()
    writer = csv.writer(line, delimiter=delimiter, lineterminator="\n")
    for group in ([header], rows):
        for row in group:
            writer.writerow(map(_inert, row))
            yield line.getvalue()
            line.seek(0)
            line.truncate()


def _inert(cell: object) -> object:
    # Before Python 3.13, csv leaves a lone CR unquoted, and it would start a new row.
    return re.sub(r"\r\n?", "\n", _FORMULA_START.sub("'", cell)) if isinstance(cell, str) else cell
