"""Compositions in a spreadsheet, a row each: which column is the text, and which names its writer.

Unlike a word list's, these cells run over several lines, and their line ends matter.
"""

import re
from collections.abc import Iterator

from lexserver.errors import TooLargeError, UserError
from lexserver.text.files.books import MOST_COLUMNS, read_workbook
from lexserver.text.files.cells import Rows, read_cells
from lexserver.text.files.decoding import decode
from lexserver.text.japanese.language import japanese_characters
from lexserver.text.japanese.script import fold
from lexserver.vocabulary.sheets import tidy

MOST_ROWS = 5000
MOST_UNPACKED_BYTES = 64 * 2**20
_TITLE_ROWS = 10  # that may stand above a header
_LONGEST_LABEL = 40
_TEXT = re.compile(
    r"(?:essay|composition|text|answer|response|writing|body|作文|小論文|本文|文章|内容|回答|てきすと)+\d*"
)
_NAME = re.compile(
    r"(?:student|full|first|last|family|given|学生|生徒)?(?:name|氏名|名前)|お名前|なまえ|姓名?|名|学生名?|生徒名?"
    r"|student|author|writer|learner"
)
_NUMBER = re.compile(r"(?:student|学籍|学生|出席)?(?:id|no|number|番号)")


def delimited_rows(content: bytes) -> Rows:
    return _within_limits(read_cells(decode(content), whole=True))


def workbook_sheets(content: bytes) -> dict[str, Rows]:
    sheets = read_workbook(content, MOST_ROWS + 1, MOST_UNPACKED_BYTES)
    return {title: _within_limits(rows) for title, rows in sheets}


def named_texts(rows: Rows, column: str | None = None) -> Iterator[tuple[str, str]]:
    """`column` is the text's heading, or its number from 1. A row is passed over only if it is empty."""
    width = max((at + 1 for row in rows for at, cell in enumerate(row) if cell.strip()), default=0)
    numbered = [
        (number, [*row, *[""] * width][:width]) for number, row in enumerate(rows, 1) if "".join(row).strip()
    ]
    top = _header_row([row for _, row in numbered], column)
    header = [""] * width if top is None else numbered[top][1]
    body = numbered if top is None else numbered[top + 1 :]
    if not body:
        return
    cells = [row for _, row in body]
    text = _text_column(header, cells, column)
    names = _name_columns(header, cells, text)
    # An unquoted comma in the last column spills its text into columns that have no heading.
    end = (
        width
        if header[text] and not any(header[text + 1 :]) and not all(row[-1] for row in cells)
        else text + 1
    )
    for number, row in body:
        name = tidy(" ".join(row[at] for at in names))
        yield name or f"row {number}", ",".join(filter(None, row[text:end])).strip()


def _within_limits(rows: Rows) -> Rows:
    if any(map(any, rows[MOST_ROWS:])):
        raise TooLargeError("too-large", f"The table has over {MOST_ROWS:,} rows. Give one class at a time.")
    return [row[:MOST_COLUMNS] for row in rows]


def _label(cell: str) -> str:
    return re.sub(r"\(.*\)|[\W_]", "", fold(cell[:_LONGEST_LABEL]))


def _header_row(rows: Rows, column: str | None) -> int | None:
    known = {}
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        known[at] = sum(
            any(kind.fullmatch(label) for kind in (_TEXT, _NAME, _NUMBER)) or cell.strip() == column
            for cell in row
            if (label := _label(cell)) and not label.isdigit()
        )
        if any(len(cell) > _LONGEST_LABEL and "。" in cell for cell in row):
            break
    return max(known, key=known.__getitem__) if any(known.values()) else None


def _text_column(header: list[str], rows: Rows, column: str | None) -> int:
    places = range(len(header))
    if column:
        for at in places:
            if fold(column) in (fold(header[at].strip()), str(at + 1)):
                return at
        raise UserError("no-such-column", f"The table has no column “{column}”. Give its heading or number.")
    sizes = [sum(japanese_characters(row[at]) for row in rows) for at in places]
    long = [at for at in places if 2 * sizes[at] >= max(sizes) > 0]
    labelled = [at for at in places if _TEXT.fullmatch(_label(header[at])) and 5 * sizes[at] >= max(sizes)]
    found = labelled or long
    if len(found) > 1:
        choices = " or ".join(f"“{tidy(header[at])}”" if header[at] else str(at + 1) for at in found)
        raise UserError(
            "which-column", f"The compositions may be in column {choices}. Name the column, and try again."
        )
    return found[0] if found else max(places, key=lambda at: sum(len(row[at]) for row in rows))


def _name_columns(header: list[str], rows: Rows, text: int) -> list[int]:
    others = [at for at in range(len(header)) if at != text and any(row[at].strip() for row in rows)]
    for kind in (_NAME, _NUMBER):
        if found := [at for at in others if kind.fullmatch(_label(header[at]))]:
            return found
    short = [at for at in others if all(len(row[at]) <= _LONGEST_LABEL for row in rows)]

    def names_best(at: int) -> tuple[bool, bool]:
        values = {row[at] for row in rows}
        return 2 * len(values) > len(rows), any(map(str.isalpha, "".join(values)))

    return [max(short, key=names_best)] if short else []
