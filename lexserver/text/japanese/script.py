"""Japanese scripts, and the one key under which a word is filed however it was typed."""

import re
import unicodedata

# For use inside a character class.
KANJI = "々〆〇㐀-䶿一-鿿\uf900-\ufaff\U00020000-\U000323af"
HIRAGANA = "ぁ-ゖゝゞ"
KATAKANA = "ァ-ヺーヽヾ"
INFLECTING_ENDS = tuple("うくぐすつぬぶむるい")  # the last kana of a verb or an adjective

_TO_HIRAGANA = {code: code - 0x60 for code in (*range(ord("ァ"), ord("ヶ") + 1), ord("ヽ"), ord("ヾ"))}
_KANA = re.compile(f"[{HIRAGANA}{KATAKANA}]+")
_KATAKANA = re.compile(f"[{KATAKANA}]")
_KANJI = re.compile(f"[{KANJI}]")
# Variation selectors and invisible marks come along when text is copied.
_INVISIBLE = re.compile(
    "[\ufe00-\ufe0f\U000e0100-\U000e01ef\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def hiragana(text: str) -> str:
    # `translate` is slow over characters that it leaves alone.
    return text.translate(_TO_HIRAGANA) if _KATAKANA.search(text) else text


def is_kana(text: str) -> bool:
    return _KANA.fullmatch(text) is not None


def has_kanji(text: str) -> bool:
    return _KANJI.search(text) is not None


def visible(typed: str) -> str:
    """A query without what cannot be seen in it, and with single spaces."""
    return " ".join(_UNPRINTABLE.sub(" ", _INVISIBLE.sub("", typed)).split())


def fold(text: str) -> str:
    """Without differences of width, case, or hiragana against katakana."""
    return hiragana(unicodedata.normalize("NFKC", text).lower())
