"""Where sentences begin, judged from the pieces of text on each side of a space."""

import re

import numpy as np

from lexserver.arrays import Array
from lexserver.text.english.lists import word_list

# How much the start of a piece suggests a new sentence, and how much of that the piece before demands.
ANYTHING, CAPITAL, OPENER, NEVER = range(4)

# A line of another length was not wrapped by a machine: it is a heading, an item or a paragraph.
WRAPPED_WIDTHS = (45, 120)

_OPENING_MARKS = "\"'“‘([_*"
_CLOSING_MARKS = "\"'”’)]_*"
_BULLETS = frozenset("-–—*•·#>")
_TITLES = word_list("titles")
_ABBREVIATIONS = word_list("abbreviations")
_OPENERS = word_list("sentence openers")
_UNFINISHED = word_list("never end a line")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)+[A-Za-z]|[A-HJ-Z]")


def opening_pieces(distinct: list[str], pieces: Array, starts: Array, ends: Array, codes: Array) -> Array:
    """Whether each piece begins a sentence. `pieces` indexes `distinct`, and `codes` is the text."""
    suggests = np.fromiter(map(_suggestion, distinct), np.int8, len(distinct))[pieces]
    demands = np.fromiter(map(_demand, distinct), np.int8, len(distinct))[pieces]
    opens = np.ones(len(pieces), bool)
    opens[1:] = suggests[1:] >= demands[:-1]

    line_ends = np.flatnonzero(codes == ord("\n"))
    if not len(line_ends):
        line_ends = np.flatnonzero(codes == ord("\r"))
    heads, breaks = np.unique(np.searchsorted(starts, line_ends), return_counts=True)
    inside = (heads > 0) & (heads < len(pieces))
    heads, breaks = heads[inside], breaks[inside]
    opens[heads[breaks > 1]] = True

    widths = ends[heads - 1] - starts[np.concatenate(([0], heads))[:-1]]
    unwrapped = (widths < WRAPPED_WIDTHS[0]) | (widths > WRAPPED_WIDTHS[1])
    for head in heads[unwrapped & (suggests[heads] > ANYTHING) & ~opens[heads]].tolist():
        last = distinct[pieces[head - 1]]
        opens[head] = last.lower() not in _UNFINISHED and last.removesuffix(".") not in _TITLES
    return opens


def _suggestion(piece: str) -> int:
    word = piece.lstrip(_OPENING_MARKS)
    if word.partition("'")[0] in _OPENERS:
        return OPENER
    return CAPITAL if word[:1].isupper() or word[:1].isdigit() or piece in _BULLETS else ANYTHING


def _demand(piece: str) -> int:
    bare = piece.rstrip(_CLOSING_MARKS)
    if not bare.endswith((".", "!", "?", "…")):
        return NEVER
    word = bare[:-1].lstrip(_OPENING_MARKS)
    if bare[-1] == "." and word in _TITLES:
        return NEVER
    if bare[-1] == "." and (word in _ABBREVIATIONS or _INITIALS.fullmatch(word)):
        return OPENER
    # “Why?” she asked; and so... on. A plain stop ends a sentence even for those who type no capitals.
    return CAPITAL if bare != piece or bare.endswith(("..", "…")) else ANYTHING
