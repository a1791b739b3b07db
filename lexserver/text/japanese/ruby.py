"""Readings and notes in plain text: Aozora Bunko's notation, and kana in brackets after kanji."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from lexserver.text.japanese.script import HIRAGANA, KANJI, KATAKANA

LONGEST_BASE = 40
MOST_KANA_A_KANJI = 5

_MARKS = "\u3099\u309a\n"
_NOTE = r"［＃(?:[^［］]|［＃[^［］]{0,100}］){0,300}］"
_MARKUP = re.compile(
    rf"[｜|](?P<base>(?:[^｜|《》［。]|{_NOTE}){{1,{LONGEST_BASE}}})《(?P<chosen>[^《》]{{1,80}})》"
    rf"|《(?P<kana>[{HIRAGANA}{KATAKANA}ｦ-ﾟ{_MARKS}・／″＼ 　]{{1,80}})》"
    rf"|[（(](?P<bracketed>[{HIRAGANA}ー{_MARKS}]{{1,30}})[）)]"
    rf"|※?{_NOTE}"
)
_NOTES = re.compile(f"※?{_NOTE}")
# Backwards from a reading: the kanji, or else the foreign word, that it stands over.
_BASE = re.compile(f"\n?(?:[{KANJI}ヶ\ufe00-\ufe0f\U000e0100-\U000e01ef]\n?)+|(?P<latin>[A-Za-zＡ-Ｚａ-ｚ]+)")
# Brackets hold asides too: 学生（たち）, 来週（たぶん）.
_ASIDE = re.compile(
    "^(?:たち|など|たぶん|または|[がはもにのでへ])$|を|^[んっゃゅょー]|(?:です|ます|ない|ください)$"
)
_CODE_POINT = re.compile(r"U\+([2-9A-F][0-9A-F]{3}|2[0-9A-F]{4})\b")
_JIS_PLACE = re.compile(r"\b([12])-(\d\d?)-(\d\d?)\b|水準([12])-(\d\d?)-(\d\d?)")


class Markup(NamedTuple):
    """`text[start:end]` is not part of the sentence."""

    start: int
    end: int
    stands_for: str = ""  # a character that the file's encoding lacks
    kana: str = ""  # the reading of `text[base:start]`
    base: int = 0
    in_brackets: bool = False


def find_markup(text: str) -> Iterator[Markup]:
    """In order."""
    last = Markup(0, 0)
    for found in _MARKUP.finditer(text):
        start, end = found.span()
        if found["base"]:
            yield Markup(start, start + 1)
            yield from map(_note, _NOTES.finditer(text, *found.span("base")))
            last = Markup(found.end("base"), end, "", found["chosen"].replace("\n", ""), start + 1)
        elif kana := (found["kana"] or found["bracketed"] or "").replace("\n", ""):
            follows_rare = last.end == start and text[last.start] == "※"
            before = _BASE.match(text[max(last.end, start - LONGEST_BASE) : start][::-1])
            length = start - last.start if follows_rare else before.end() if before else 0
            if not length or (found["bracketed"] and not _is_reading(kana, before)):
                continue
            last = Markup(start, end, "", kana, start - length, bool(found["bracketed"]))
        elif found[0].endswith("］"):
            last = _note(found)
        else:
            continue
        yield last


def with_ruby(base: str, kana: str) -> str:
    """In the notation that `find_markup` reads; or only the base, if the notation cannot hold it."""
    written = f"｜{base}《{kana}》"
    return written if _MARKUP.fullmatch(written) else base


def without_markup(text: str) -> str:
    """Brackets stay, since they may hold something other than a reading."""
    pieces: list[str] = []
    done = 0
    for markup in find_markup(text) if "《" in text or "［＃" in text else ():
        if not markup.in_brackets:
            pieces += text[done : markup.start], markup.stands_for
            done = markup.end
    return "".join(pieces) + text[done:]


def _is_reading(kana: str, before: re.Match[str] | None) -> bool:
    if not before or before["latin"] or _ASIDE.search(kana):
        return False
    return len(kana.replace("\u3099", "")) <= MOST_KANA_A_KANJI * before.end()


def _note(found: re.Match[str]) -> Markup:
    return Markup(*found.span(), _rare_character(found[0]) if found[0].startswith("※") else "")


def _rare_character(note: str) -> str:
    """A note names it by code point, or by plane, row and cell of JIS X 0213."""
    if (code := _CODE_POINT.search(note)) and (character := chr(int(code[1], 16))).isprintable():
        return character
    if place := _JIS_PLACE.search(note):
        plane, row, cell = map(int, filter(None, place.groups()))
        with suppress(ValueError):
            return (b"\x8f" * (plane - 1) + bytes([0xA0 + row, 0xA0 + cell])).decode("euc_jis_2004")[0]
    return "※"
