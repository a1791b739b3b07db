"""The chunks and words of a text in English, in Japanese, or in both."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import Any

from lexserver.corpus.decisions import Decision
from lexserver.errors import TooLargeError, UserError
from lexserver.reader.coverage import Found
from lexserver.reader.offsets import move, spans_of
from lexserver.reader.personal import Reader
from lexserver.text.english.language import other_language
from lexserver.text.japanese.language import JAPANESE, is_japanese, japanese_characters

MOST_CHARACTERS = 1_000_000

# A stretch of each language inside the other. One word in Latin letters, such as CD, is Japanese enough.
_STRETCHES = {
    "en": re.compile(
        r"(?<![!-~’])[^A-Za-z\s\x80-\U0010ffff]*+[A-Za-z][!-~’]*+(?:(?:[ \t]++|\r?\n)[!-~‘’“”–—À-ÿ]++)+"
    ),
    "ja": re.compile(rf"(?<!\d)\d*+[{JAPANESE}](?:\r?\n(?=[{JAPANESE}])|[{JAPANESE}\d\ufe00-\ufe0f])*"),
}
_BETWEEN_STRETCHES = "\n\n"


def highlight(
    text: str, language: str | None = None, decisions: Sequence[Decision] = (), reader: Reader | None = None
) -> dict[str, Any]:
    """Offsets are code points of `text`, one span a word. Chunks are in order of their first word.

    Without a reader, nothing has a `p_known`, and English words have no glosses.
    """
    language = _language(text, language)
    found = _find(text, language, decisions, reader)
    other = "ja" if language == "en" else "en"
    stretches = [] if other == "ja" and text.isascii() else list(_STRETCHES[other].finditer(text))
    joined = _BETWEEN_STRETCHES.join(stretch[0] for stretch in stretches)
    if joined and (japanese_characters(joined) if other == "ja" else not other_language(joined)):
        guests = _find(joined, other, decisions, reader)
        _merge(found, guests, [stretch.span() for stretch in stretches], len(text))
        for guest in (*guests["words"], *guests["chunks"]):
            guest["language"] = other
    return {"language": language, **found}


def _find(
    text: str, language: str, decisions: Sequence[Decision], reader: Reader | None
) -> dict[str, list[Found]]:
    """Each language loads its models only when it is met."""
    if language == "ja":
        from lexserver.reader.japanese import finding

        return finding.find(text, decisions, reader)
    from lexserver.reader import english

    return english.find(text, decisions, reader)


def _merge(
    found: dict[str, list[Found]],
    guests: dict[str, list[Found]],
    stretches: list[tuple[int, int]],
    length: int,
) -> None:
    """Within the stretches, the other language's findings take the place of the main one's."""
    starts = [0, *accumulate(end - start + len(_BETWEEN_STRETCHES) for start, end in stretches)]

    def placed(offset: int) -> int:
        number = bisect_right(starts, offset) - 1
        return stretches[number][0] + offset - starts[number]

    move(guests, placed)
    taken = bytearray(length)
    for start, end in stretches:
        taken[start:end] = b"\1" * (end - start)
    for name, own in found.items():
        kept = (each for each in own if not any(any(taken[start:end]) for start, end in spans_of(each)))
        own[:] = sorted([*kept, *guests[name]], key=lambda each: spans_of(each)[0][0])


def _language(text: str, asked: str | None) -> str:
    if asked not in (None, "en", "ja"):
        raise UserError(
            "unsupported-language", "Set the language to “en” or “ja”, or leave it to be detected."
        )
    if len(text) > MOST_CHARACTERS:
        raise TooLargeError(
            "text-too-long",
            f"The text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. Send it in parts.",
        )
    if not text.strip():
        raise UserError("empty-text", "There is no text to read. Paste or type some English or Japanese.")
    if asked == "ja" and not _STRETCHES["ja"].search(text):
        raise UserError("not-japanese", "This text has no Japanese in it. Leave the language to be detected.")
    if asked == "ja" or (asked is None and is_japanese(text)):
        return "ja"
    if other := other_language(text):
        advice = "Leave the language to be detected." if asked else "Try a text in English or Japanese."
        raise UserError("not-english", f"This text seems to be in {other}. {advice}")
    return "en"
