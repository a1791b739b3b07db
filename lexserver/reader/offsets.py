"""Keeping what was found in step with its text, when the text is cut, joined or tidied."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable
from typing import Any

from lexserver.reader.coverage import Found
from lexserver.text.japanese.cleaning import edited, layout_edits

LISTS = ("chunks", "words", "grammar")


def spans_of(found: Found) -> list[list[int]]:
    return found.get("spans") or [found["span"]]


def move(found: dict[str, Any], moved: Callable[[int], int]) -> None:
    """Change every span, given where each character has moved to."""
    for each in (*found["chunks"], *found["grammar"]):
        each["spans"] = [[moved(start), moved(end - 1) + 1] for start, end in each["spans"]]
    for word in found["words"]:
        start, end = word["span"]
        word["span"] = [moved(start), moved(end - 1) + 1]
        if word.get("furigana"):
            word["furigana"] = [
                (moved(start), moved(end - 1) + 1, kana) for start, end, kana in word["furigana"]
            ]


def move_to_original(found: dict[str, Any], text: str, original: str) -> bool:
    """Point the spans into `original` instead of `text`, if the two differ only in white space."""
    if original.rstrip() == text.rstrip():
        return True
    if text.split() != original.split():
        return False
    here, there = ([piece.end() for piece in re.finditer(r"\S+", one)] for one in (text, original))
    shifts = [theirs - ours for ours, theirs in zip(here, there, strict=True)]
    move(found, lambda offset: offset + shifts[bisect_right(here, offset)])
    return True


def as_shown(found: dict[str, Any], text: str) -> str:
    """The text without ruby notation, or line breaks inside Japanese sentences. The spans move to suit."""
    if text.isascii() or not (edits := layout_edits(text, brackets=False)):
        return text
    shown = edited(text, edits)
    move(found, lambda offset: bisect_left(shown.ends, offset + 1))
    return shown.text
