"""Bytes to characters."""

import math
import re
from contextlib import suppress
from typing import TYPE_CHECKING

from lexserver.errors import UserError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

# Those of English and Japanese. Given every code page, a short "résumé" is read as Czech or Korean.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "cp932", "euc_jp"]
# These cannot be told apart well enough to read, but they show when Windows-1252 would be wrong.
_RIVALS = ["cp1250", "cp1251", "cp1253", "cp1255", "cp1256", "cp1257", "cp874", "koi8_r"]
_CLEARLY_MESSIER = 0.3
_SAMPLE = 20_000
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_DEBRIS = re.compile(r"[\x00\x1a]|\x1b\[[\d;]*[mK]")
_KANA = re.compile("[ぁ-ヶ]")
_WITHOUT_KANA = re.compile("(?<![A-Za-z一-鿿])(?:[一-鿿]{2,}|[ｦ-ﾟ]{3,})(?![A-Za-z])")
_FOREIGN_LETTER = re.compile(r"[^\W\x00-\xbf]")


def decode(content: bytes) -> str:
    """The text, with `\\n` line ends, and without padding or a terminal's colour codes."""
    text = characters(content)
    if "\x00" in text or "\x1b" in text or text.endswith("\x1a"):
        text = _DEBRIS.sub("", text)
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def characters(content: bytes) -> str:
    """Every character but the byte order mark."""
    with suppress(UnicodeDecodeError):
        if not _has_controls(text := content.decode()):
            return text.lstrip("\ufeff")
    return _detected(content)


def _detected(content: bytes) -> str:
    from charset_normalizer import from_bytes

    tried = _ENCODINGS + _RIVALS
    matches = from_bytes(content, cp_isolation=tried, threshold=math.inf, preemptive_behaviour=False)
    readable = (match for match in matches if not set(_ENCODINGS).isdisjoint(match.could_be_from_charset))
    best = max(readable, key=_preference, default=None)
    if best is not None and not any(name.startswith("utf") for name in best.could_be_from_charset):
        _refuse_damaged_utf8(content)
    if best is None or _is_binary(best):
        raise UserError(
            "not-text",
            "The file is not text in an encoding that lexserver knows. "
            "Use UTF-8 text, HTML, EPUB, PDF, DOCX or subtitles.",
        )
    if "cp1252" in best.could_be_from_charset and any(_reads_better(match, best) for match in matches):
        raise UserError(
            "not-text",
            "The file is in an old code page other than Windows-1252, such as a Cyrillic or Central European "
            "one. Save it as UTF-8, and try again.",
        )
    return str(best).lstrip("\ufeff")


def _reads_better(match: "CharsetMatch", western: "CharsetMatch") -> bool:
    if match.encoding not in _RIVALS or match.chaos > western.chaos - _CLEARLY_MESSIER:
        return False
    return len(_FOREIGN_LETTER.findall(str(match), 0, _SAMPLE)) >= 4


def _refuse_damaged_utf8(content: bytes) -> None:
    """One stray byte rules UTF-8 out, and any other encoding would then garble every accent and quote."""
    text = content.decode(errors="replace")
    strays = text.count("\ufffd")
    if len(text) - len(text.encode("ascii", "ignore")) > 4 * strays > 0:
        line = text.count("\n", 0, text.index("\ufffd")) + 1
        raise UserError(
            "not-text",
            f"The file is UTF-8, but line {line} has a byte that is not. Mend that line, and try again.",
        )


def _preference(match: "CharsetMatch") -> tuple[bool, ...]:
    # The library breaks ties towards multi-byte encodings, which turns "It’s £5" into "It痴 ｣5".
    names = match.could_be_from_charset
    japanese = match.encoding in ("cp932", "euc_jp")
    has_kana = japanese and bool(_KANA.search(str(match), 0, _SAMPLE))
    has_words = japanese and match.chaos < 0.1 and _has_everyday_words(str(match)[:_SAMPLE])
    return not _is_binary(match), match.bom, "utf_8" in names, has_kana, has_words, "cp1252" in names


def _has_everyday_words(text: str) -> bool:
    """Such as 日本語 or ｺﾝﾆﾁﾊ. Other alphabets, misread, give rare kanji: those of JIS level 2."""
    words = "".join(_WITHOUT_KANA.findall(text))
    return bool(words) and all(letter.encode("euc_jp", "replace") < b"\xd0" for letter in words)


def _is_binary(match: "CharsetMatch") -> bool:
    sample = str(match)[:_SAMPLE].rstrip("\x00")
    # Nearly any bytes decode as UTF-16, but as a run of ideographs with no space or full stop.
    unmarked = match.encoding in ("utf_16_le", "utf_16_be")
    if unmarked and sum(map(sample.count, " \n。")) * 50 < len(sample):
        return True
    return _has_controls(sample)


def _has_controls(text: str) -> bool:
    sample = text[:_SAMPLE].rstrip("\x00")
    return len(_CONTROL.findall(sample)) > 1 + len(sample) / 100
