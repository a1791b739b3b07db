"""Spellings that JMdict does not list: old kanji, iteration marks, kana for a kanji, and other okurigana."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from lexserver.text.japanese.script import KANJI
from lexserver.words.alignment import align
from lexserver.words.index import index, listed

_KANJI = re.compile(f"[{KANJI}]")
_KANJI_RUN = re.compile(f"[{KANJI}]+")
_REPEATS = [
    (re.compile(marked), written)
    for marked, written in (
        ("[〻仝]", "々"),
        ("(.)ゝ", r"\1\1"),
        ("(.)ゞ", "\\1\\1\u3099"),
        ("(..)(?:〱|〳〵)", r"\1\1"),
        ("(.)(.)(?:〲|〴〵)", "\\1\\2\\1\u3099\\2"),
        ("ゐ", "い"),
        ("ゑ", "え"),
    )
]
_CANDIDATES = """
    SELECT entry, spelling, reading FROM spellings
    WHERE spellings MATCH ? AND spelling GLOB ? AND reading GLOB ?
"""


def kanji_in(text: str) -> list[str]:
    return _KANJI.findall(text)


def respellings(text: str) -> list[str]:
    """The text as it is spelt today, with a repeated kanji both written out and as 々."""
    modern = "".join(map(_modern, text))
    for marked, written in _REPEATS:
        modern = marked.sub(written, modern)
    modern = unicodedata.normalize("NFC", modern)
    doubled = re.sub("(.)々", r"\1\1", re.sub("([^々]{2})々々", r"\1\1", modern))
    marked_again = re.sub(f"([{KANJI}])\\1", r"\1々", modern)
    return [each for each in dict.fromkeys((modern, marked_again, doubled)) if each != text]


def partly_in_kana(text: str) -> Iterator[tuple[int, float, str]]:
    """Entries, how well each is known, and their spellings: 吸い込む for すい込む, and 申し込み for 申込."""
    kanji = kanji_in(text)
    if not kanji or len(text) < 2:
        return
    # Two cheap sieves come before aligning: the kanji against the spelling, and the kana against the reading.
    sieves = "*" * (text[0] != kanji[0]) + "*".join(kanji) + "*", _KANJI_RUN.sub("?*", text)
    for entry, spelling, reading in index().execute(_CANDIDATES, (_all_of(kanji), *sieves)):
        if spelling != text and len(kanji_in(spelling)) <= len(text) and _can_spell(text, spelling, reading):
            yield entry, dict(listed(spelling))[entry], spelling


def with_kanji(text: str, glob: str) -> list[str]:
    """The spellings that have the text's kanji and fit the pattern, and each of those kanji alone."""
    kanji = kanji_in(text)
    return kanji + [spelling for _, spelling, _ in index().execute(_CANDIDATES, (_all_of(kanji), glob, "*"))]


def _all_of(kanji: list[str]) -> str:
    return " ".join(f'"{each}"' for each in kanji)


def _can_spell(text: str, spelling: str, reading: str) -> bool:
    """Whether the text is the word with each kanji either kept or sounded out.

    A kanji may also take in the kana after it, as in 受付, or let its last one out, as in 行なう.
    """
    pattern = ""
    after_kanji = False
    for piece, kana in align(spelling, reading):
        if _KANJI.match(piece):
            tail = f"{re.escape(kana[-1])}?" if len(kana) > 1 else ""
            pattern += f"(?:{piece}{tail}|{re.escape(kana)})"
        else:
            pattern += f"(?:{re.escape(piece[0])}|(?<=[{KANJI}]))" if after_kanji else re.escape(piece[0])
            pattern += re.escape(piece[1:])
        after_kanji = bool(_KANJI.match(piece))
    return re.fullmatch(pattern, text) is not None


@lru_cache(maxsize=2**12)
def _modern(character: str) -> str:
    row = index().execute("SELECT kanji FROM old_forms WHERE form = ?", (character,)).fetchone()
    return row[0] if row else character
