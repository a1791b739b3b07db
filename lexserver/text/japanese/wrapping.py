"""Which line breaks in Japanese were only made to fit a margin. One may fall in the middle of a word."""

import re
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_low

from lexserver.text.japanese.language import JAPANESE

NARROWEST_MARGIN = 6
WIDEST_MARGIN = 200
FULL = 0.8  # of the margin: punctuation may not start a line, and Latin letters are narrow

_JAPANESE = re.compile(f"[{JAPANESE}]")
_STOP = re.compile(r"[。｡．！？!?」』｣][）)]?$")
_PROSE = re.compile("[。｡．！？]")
_STARTS_AFRESH = re.compile(r"[・●○■□◆◇※*#-]|[\d０-９]{1,2}[.．)）](?!\d)")
_CANNOT_START = re.compile("[をんっゃゅょッャュョー々、。」』）\u3099\u309aﾞﾟ]")


def meets_in_japanese(line: str, following: str) -> bool:
    return bool(line and following and _JAPANESE.search(line[-1] + following.lstrip()[:1]))


def wrapped_lines(lines: Sequence[str]) -> set[int]:
    """The numbers of the lines that run on into the next. `lines` have no space at their ends."""
    breaks = {at: pair for at, pair in enumerate(pairwise(lines)) if meets_in_japanese(*pair)}
    inside = {
        at
        for at, (line, following) in breaks.items()
        if not _STOP.search(line[-2:]) and not _STARTS_AFRESH.match(following)
    }
    certain = {at for at in inside if _CANNOT_START.match(lines[at + 1]) and len(lines[at + 1]) > 1}
    # A list or a poem has even lines too, but no full stops.
    if len(inside) <= 0.3 * len(breaks) or not any(map(_PROSE.search, lines)):
        return certain
    margin = median_low(sorted(len(lines[at]) for at in inside)[len(inside) // 3 :])
    full = {at for at in inside if FULL * margin <= len(lines[at]) <= margin / FULL**2}
    # Headings are no sign of a margin, if the paragraphs under them overshoot it.
    longer = sum(len(line) > margin / FULL for line in lines if _JAPANESE.search(line))
    if not NARROWEST_MARGIN <= margin <= WIDEST_MARGIN or len(full) < 0.6 * len(inside) + 2 * longer:
        return certain
    flush = {
        at
        for at, (line, following) in breaks.items()
        if len(line) >= margin and not following.startswith(("　", " ", "「", "『"))
    }
    return certain | full | {at for at in flush if not _STARTS_AFRESH.match(lines[at + 1])}


def soft_breaks(text: str) -> list[tuple[int, int]]:
    """The spans of white space that wrapping put into a text."""
    if "\n" not in text:
        return []
    written = text.split("\n")
    lines = [line.rstrip() for line in written]
    wrapped = wrapped_lines(lines)
    spans, start = [], 0
    for at, line in enumerate(written):
        end = start + len(line) + 1
        if at in wrapped:
            spans.append((start + len(lines[at]), end + len(lines[at + 1]) - len(lines[at + 1].lstrip())))
        start = end
    return spans
