"""Text as the tokeniser's dictionary spells it, with the way back to the text as it was sent."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

_INVISIBLE = "\u00ad\u200b-\u200d\u2060\ufeff\ufe00-\ufe0f\U000e0100-\U000e01ef"
_ODD = re.compile(
    f"(?P<invisible>[{_INVISIBLE}]+)"
    # NUL would end MeCab's input, and a lone surrogate cannot be sent to it.
    "|(?P<control>[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff])"
    "|(?P<voiced>[ぁ-ヾｦ-ﾝ][\u3099-\u309cﾞﾟ])"
    # Half-width kana, full-width letters and digits, radicals that stand for kanji, and duplicate kanji.
    "|[｡-ﾟ０-９Ａ-Ｚａ-ｚ\u2f00-\u2fd5\uf900-\ufaff]"
)
_COMBINING = str.maketrans("゛゜", "\u3099\u309a")


class Cleaned(NamedTuple):
    """Character `i` of `text` was written as `original[starts[i]:ends[i]]`."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]


def clean(text: str) -> Cleaned:
    pieces: list[str] = []
    starts: list[int] = []
    ends: list[int] = []
    done = 0
    for odd in _ODD.finditer(text):
        start, end = odd.span()
        mended = _mended(odd)
        pieces += text[done:start], mended
        starts += *range(done, start), *[start] * len(mended)
        ends += *range(done + 1, start + 1), *[end] * len(mended)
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
