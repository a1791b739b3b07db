"""Text as the tokeniser's dictionary spells it, with the way back to the text as it was sent."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from lexserver.text.japanese.ruby import find_markup
from lexserver.text.japanese.wrapping import soft_breaks

_INVISIBLE = "\u00ad\u200b-\u200f\u2060\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef"
_ODD = re.compile(
    f"(?P<invisible>[{_INVISIBLE}]+)"
    # NUL would end MeCab's input, and a lone surrogate cannot be sent to it.
    "|(?P<control>[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff])"
    "|(?P<voiced>[ぁ-ヾｦ-ﾝ][\u3099-\u309cﾞﾟ])"
    # Half-width kana, full-width letters and digits, radicals that stand for kanji, and duplicate kanji.
    "|[｡-ﾟ０-９Ａ-Ｚａ-ｚ\u2f00-\u2fd5\uf900-\ufaff]"
)
_COMBINING = str.maketrans("゛゜", "\u3099\u309a")

Edit = tuple[int, int, str]  # a span, and what takes its place


class Cleaned(NamedTuple):
    """Character `i` of `text` was written as `original[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]


def clean(text: str) -> Cleaned:
    """Without ruby, notes and wrapping, and with one way of writing each character."""
    bare = edited(text, layout_edits(text, brackets=True))
    mended = edited(bare.text, ((*odd.span(), _mended(odd)) for odd in _ODD.finditer(bare.text)))
    if bare.text is text:
        return mended
    starts, ends = [bare.starts[at] for at in mended.starts], [bare.ends[at - 1] for at in mended.ends]
    return Cleaned(mended.text, starts, ends)


def layout_edits(text: str, *, brackets: bool) -> list[Edit]:
    """What takes out a text's markup and wrapping, and with `brackets` the readings that stand in them."""
    markup = (each[:3] for each in find_markup(text) if brackets or not each.in_brackets)
    return sorted([*markup, *((start, end, "") for start, end in soft_breaks(text))])


def edited(text: str, edits: Iterable[Edit]) -> Cleaned:
    """`edits` are in order. One that starts inside another is dropped."""
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for start, end, new in edits:
        if start >= done:
            pieces += text[done:start], new
            starts += *range(done, start), *[start] * len(new)
            ends += *range(done + 1, start + 1), *[end] * len(new)
            done = end
    if not done:
        return Cleaned(text, range(len(text)), range(1, len(text) + 1))
    starts += range(done, len(text))
    ends += range(done + 1, len(text) + 1)
    return Cleaned("".join(pieces) + text[done:], starts, ends)


def _mended(odd: re.Match[str]) -> str:
    match odd.lastgroup:
        case "invisible":
            return ""
        case "control":
            return " "
        case "voiced":
            # A mark that no kana can carry, as in あ゛, is dropped.
            return unicodedata.normalize("NFKC", odd[0].translate(_COMBINING))[0]
    return unicodedata.normalize("NFKC", odd[0])
