"""The words that a learner knows already, from a plain list, an Anki text export or Lute's CSV."""

import html
import re
import unicodedata
from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from lexserver.errors import TooLargeError, UserError
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.lists import FUNCTION_WORDS
from lexserver.text.files.decoding import decode
from lexserver.vocabulary.sheets import is_english, likeliest_delimiter, read_rows, refuse_packages, tidy
from lexserver.vocabulary.wording import without_asides

MOST_BYTES = 16 * 2**20
MOST_ITEMS = 100_000
LONGEST_CELL = 1000

_ITEM = re.compile(r"[a-zà-öø-ÿ][a-zà-öø-ÿ'-]{0,39}(?:,? [a-zà-öø-ÿ'_-]{1,40}){0,7}")
_BULLET = re.compile(r"^(?:\d+[.)]|[-*•]) *")
_TRANSLATION = re.compile(r" [-–—=] |: ")
_HEADINGS = frozenset(
    ("word", "words", "term", "terms", "item", "lemma", "headword", "english", "front", "expression")
)
_ANKI_SETTINGS = re.compile(r"^#(?:separator|html):.*\n(?:#[a-z ]+:.*\n)*", re.MULTILINE)
_ANKI_COLUMN = re.compile(r"#(?:guid|notetype|deck|tags) column:(\d{1,3})")
_ANKI_SEPARATORS = {"tab": "\t", "comma": ",", "semicolon": ";", "pipe": "|", "colon": ":", "space": " "}
_CLOZE = re.compile(r"\{\{c\d+::([^:}]*)")
_LINE_BREAK = re.compile(r"<(?:br|/div|/p)\b[^<>]*>")
_MARKUP = re.compile(r"<[^<>]*>|\[sound:[^\[\]]*\]")
# Lute's 1 to 4 are being learnt, 5 is learnt and 99 well known. 98 is ignored, and 0 was never rated.
_LUTE_STATUS = dict.fromkeys("1234", False) | dict.fromkeys(("5", "99", "w"), True)


class WordList(NamedTuple):
    format: str
    answers: dict[str, bool]  # whether each item is known
    skipped: list[str]


def read_word_list(content: bytes) -> WordList:
    if len(content) > MOST_BYTES:
        raise TooLargeError("too-large", f"The file is over {MOST_BYTES // 2**20} MB. Import it in parts.")
    refuse_packages(
        content,
        "This is not a text file. In Anki, export “Notes in Plain Text”; in a spreadsheet, save as CSV.",
    )
    text = unicodedata.normalize("NFKC", decode(content)) if content.strip() else ""
    # Refused before it is parsed. A row may take several lines, and Lute's has nine cells.
    if text.count("\n") > 5 * MOST_ITEMS or text.count(",") > 12 * MOST_ITEMS:
        raise _too_many()
    settings = _ANKI_SETTINGS.search(text, 0, LONGEST_CELL)
    kind, cells = _anki(settings[0], text[settings.end() :]) if settings else _table(text)
    if len(cells) > MOST_ITEMS:
        raise _too_many()
    answers: dict[str, bool] = {}
    skipped = []
    for cell, knows in cells:
        if knows is not None and (item := _item(cell)):
            answers[item] = knows or answers.get(item, False)
        elif cell:
            skipped.append(cell[:80])
    if not any(map(is_english, answers)):
        advice = "No English words were found. Use a list with one a line, an Anki text export or Lute's CSV."
        raise UserError("no-words", advice)
    return WordList(kind, answers, skipped)


def _too_many() -> TooLargeError:
    return TooLargeError("too-many-items", f"The file has over {MOST_ITEMS:,} items. Import it in parts.")


_Cells = Sequence[tuple[str, bool | None]]  # None for a row that says nothing about English


def _anki(settings: str, notes: str) -> tuple[str, _Cells]:
    named = re.search(r"#separator:(\w+|.)", settings)
    separator = _ANKI_SEPARATORS.get(named[1].lower(), named[1][0]) if named else "\t"
    others = {int(number) - 1 for number in _ANKI_COLUMN.findall(settings)}
    rows = read_rows(notes, likeliest_delimiter(notes, f"{separator}\t,;"))
    return "anki", _english_column(
        [[cell for at, cell in enumerate(row) if at not in others] for row in rows]
    )


def _table(text: str) -> tuple[str, _Cells]:
    rows = list(read_rows(text, likeliest_delimiter(text, "\t,;")))
    for number, row in enumerate(rows[:10]):
        header = [cell.lower() for cell in row]
        if {"term", "status"} <= set(header):
            return "lute", [_lute(dict(zip(header, row, strict=False))) for row in rows[number + 1 :]]
        if not _HEADINGS.isdisjoint(header) and (number == 0 or _is_title(rows[0], row)):
            column = header.index("english") if "english" in header else None
            body = rows[number + 1 :]
            return "list", _english_column(
                body if column is None else [row[column : column + 1] for row in body]
            )
    # Words that run on with commas, rather than stand in columns.
    cells = [cell for row in rows for cell in row if cell]
    if "\t" not in text and len(cells) > 2 * len(rows) and _english_share(cells) > 0.8:
        return "list", [(cell, True) for cell in cells]
    return "list", _english_column(rows)


def _is_title(first: list[str], header: list[str]) -> bool:
    return sum(map(bool, first)) < sum(map(bool, header))


def _lute(row: dict[str, str]) -> tuple[str, bool | None]:
    in_english = row.get("language", "en").lower().startswith("en")
    status = row.get("status", "").lower().removesuffix(".0")
    return row.get("term", ""), _LUTE_STATUS.get(status) if in_english else None


def _english_column(rows: list[list[str]]) -> _Cells:
    """English may be on either side of a card. Definitions in English come after their words."""
    columns = list(zip_longest(*(row[:30] for row in rows), fillvalue=""))
    shares = [_english_share(column) for column in columns]
    best = next(
        (column for column, share in zip(columns, shares, strict=True) if share >= 0.6 * max(shares)), ()
    )
    return [(cell, True) for cell in best]


def _english_share(cells: Sequence[str]) -> float:
    sample = cells[:: len(cells) // 300 + 1]
    return sum(is_english(_item(cell)) for cell in sample) / len(sample)


def _item(cell: str) -> str:
    """The item as the reader would name it, or nothing if the cell holds no word or phrase."""
    text = cloze[1] if (cloze := _CLOZE.search(cell)) else cell[:LONGEST_CELL]
    lines = html.unescape(_MARKUP.sub("", _LINE_BREAK.sub("\n", text))).strip().split("\n")
    text = without_asides(_TRANSLATION.split(_BULLET.sub("", tidy(lines[0])))[0])
    text = text.lower().replace("’", "'").strip(" .,;!?\"'“”‘")
    if not _ITEM.fullmatch(text):
        return ""
    first, *rest = text.split()
    if rest and first == "to" and rest[0] in dictionary_forms(rest[0]).get("VERB", ()):
        first, *rest = rest
    elif len(rest) == 1 and first in ("a", "an", "the") and rest[0] not in ("lot", "bit", "few", "little"):
        first, rest = rest[0], []
    if rest or first in FUNCTION_WORDS:
        return " ".join((first, *rest))
    lemmas = [lemma for own in dictionary_forms(first).values() for lemma in own]
    return first if first in lemmas or not lemmas else lemmas[0]
