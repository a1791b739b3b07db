"""Plain text: which line breaks end a paragraph, and which were only made to fit a margin."""

import re
from collections.abc import Iterator
from itertools import pairwise

from lexserver.text.files.text import joined
from lexserver.text.japanese.wrapping import meets_in_japanese, wrapped_lines

_SAMPLE_LINES = 3000
_WIDEST_MARGIN = 200
# Lines set in a proportional font differ in length although each is full.
_FULL = 0.8
_FULL_AFTER_STOP = 0.95
_CLOSERS = "\"'”’»)]_*」"
_STOPS = (".", "!", "?", "…", ":", "。", "！", "？")
_PROSE = re.compile(r"^[A-Z]|[.!?](?!\w)")
_LIST_ITEM = re.compile(r"\s*(?:[•◦▪‣*-]|\d{1,2}[.)]|#+)\s")


def paragraphs(text: str, wrapped: bool = False) -> str:
    """The text with a blank line after each paragraph. `wrapped` says that it is known to be wrapped."""
    lines = [line.rstrip() for line in text.splitlines()]
    # From the middle, since a book opens with a title page and a list of contents.
    start = max(0, (len(lines) - _SAMPLE_LINES) // 2)
    sample = lines[start : start + _SAMPLE_LINES]
    margin = _margin(sample)
    return joined(_group(lines, margin if wrapped or _is_wrapped(sample, margin) else None))


def ends_sentence(line: str) -> bool:
    return line.rstrip(_CLOSERS).endswith(_STOPS)


def _margin(lines: list[str]) -> int:
    """The length of a full line, ignoring the odd table row or address that overshoots."""
    lengths = sorted(len(line) for line, following in pairwise(lines) if line and following)
    return lengths[(len(lengths) - 1) * 9 // 10] if lengths else 0


def _is_full(line: str, following: str, margin: int) -> bool:
    next_word = following.split(maxsplit=1)[0]
    return len(line) + 1 + len(next_word) > margin * (_FULL_AFTER_STOP if ends_sentence(line) else _FULL)


def _is_wrapped(lines: list[str], margin: int) -> bool:
    """Wrapped lines break in mid-sentence, and only where the next word would not have fitted."""
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    inside = [pair for pair in breaks if not ends_sentence(pair[0]) and not _LIST_ITEM.match(pair[1])]
    if margin > _WIDEST_MARGIN or len(inside) <= 0.3 * len(breaks) or not any(map(_PROSE.search, lines)):
        return False
    forced = sum(_is_full(line, following, margin) and line.count(" ") > 1 for line, following in inside)
    # The lines of a chat log, a table or a poem may be even too, but they do not start in lower case.
    running = sum(
        following.lstrip()[0].islower() or (following.isupper() and following[0].isalpha())
        for _, following in inside
    )
    return forced >= 0.7 * len(inside) and running >= 0.4 * len(inside)


def _group(lines: list[str], margin: int | None) -> Iterator[str]:
    paragraph: list[str] = []
    japanese = set() if all(map(str.isascii, lines)) else wrapped_lines(lines)
    for number, line in enumerate(lines):
        if paragraph and meets_in_japanese(paragraph[-1], line):
            ends = number - 1 not in japanese
        else:
            ends = bool(paragraph) and not (line and _runs_on(paragraph, line, margin))
        if ends:
            yield "\n".join(map(str.lstrip, paragraph))
            paragraph = []
        if line:
            paragraph.append(line)
    yield "\n".join(map(str.lstrip, paragraph))


def _runs_on(paragraph: list[str], line: str, margin: int | None) -> bool:
    last = paragraph[-1]
    unfinished = line.lstrip()[0].islower() and not ends_sentence(last)
    if margin is None:
        # A stray break inside a sentence that has its capital and its full stop.
        return unfinished and paragraph[0][0].isupper() and ends_sentence(line)
    # A column or a quotation has a narrower margin of its own.
    narrow = len(paragraph) > 1 and not ends_sentence(last) and _is_full(last, line, len(paragraph[-2]))
    indented = _indent(line) > _indent(last) and ends_sentence(last)
    listed = _LIST_ITEM.match(line) and (ends_sentence(last) or _LIST_ITEM.match(paragraph[0]))
    return unfinished or ((narrow or _is_full(last, line, margin)) and not indented and not listed)


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())
