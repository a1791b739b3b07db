"""The form in which every dictionary files a headword, and a definition cut down to a gloss."""

import re
import unicodedata
from functools import lru_cache

from lexserver.text.english.lists import FUNCTION_WORDS

LONGEST_GLOSS = 60

_SLOTS = frozenset(("sb", "sth", "someone", "somebody", "something", "_"))
_OWNERS = frozenset(("sb's", "sth's", "someone's", "somebody's"))
_ACCENT = re.compile("[\u0300-\u036f]")
_ASIDE = re.compile(r"\s*\([^()]*\)")
# Where a definition turns from what a thing is to further detail.
_DETAIL = re.compile(
    r"[;:]| --|,? (?:especially|esp\.|usually|typically|often|such as|as if|as in|as by|e\.g\.|etc)(?!\w)"
)
_CLAUSE = re.compile(
    r",| (?=(?:that|which|who|whose|where|when|with|without|having|used|for|in|by|at|as|so"
    r"|consisting|containing|characterized|resembling|made|found|\w{3,}ing)\b)"
)
_PADDING = re.compile(
    r"^(?:(?:any|one) of (?:an? |the )?(?:various|several|numerous|many|(?:large )?(?:class|group|number) of)"
    r"|of or (?=relating|pertaining)|(?:having|characterized by|marked by|feeling) or (?=showing))\s*"
)
_SCOPE = re.compile(r"^(?:used |especially )*(?:of|especially) [^;]*; (?=\w)")  # "of persons; tall and thin"
_LEADS_ON = """used made found having consisting characterized marked relating pertaining something someone
person able capable designed intended caused resulting due especially usually very more order"""
_UNFINISHED = FUNCTION_WORDS | frozenset(_LEADS_ON.split())
_ENOUGH = 24


@lru_cache(maxsize=2**14)
def headword(item: str) -> str:
    """Dictionaries write the same phrase as "force sb's hand" or "force someone's hand"."""
    words = _ACCENT.sub("", unicodedata.normalize("NFKD", item)).lower().replace("’", "'").rstrip(".").split()
    if len(words) > 1:
        words = ["one's" if word in _OWNERS else word for word in words if word not in _SLOTS] or words
    return " ".join(words)


def without_asides(text: str) -> str:
    return _ASIDE.sub("", _ASIDE.sub("", text)).strip() if "(" in text else text


def shortened(definition: str) -> str:
    """The start of an English definition, cut where it still reads as a phrase."""
    text = _PADDING.sub("", _SCOPE.sub("", without_asides(definition).lstrip(":;, ") or definition))
    detail = next((found for found in _DETAIL.finditer(text) if _is_whole(text[: found.start()])), None)
    text = text[: detail.start()] if detail else text
    if len(text) <= LONGEST_GLOSS:
        return text
    starts = (text[: found.start()] for found in _CLAUSE.finditer(text, _ENOUGH))
    whole = [start for start in starts if len(start) <= LONGEST_GLOSS and _is_whole(start)]
    if whole:
        return whole[0]
    words = text[:LONGEST_GLOSS].split()[:-1]
    while len(words) > 1 and words[-1] in _UNFINISHED:
        words.pop()
    return " ".join(words).rstrip(",") + "…"


def clipped(text: str) -> str:
    """Text in any language, on one line and no longer than a gloss may be."""
    text = " ".join(text.split())
    if len(text) <= LONGEST_GLOSS:
        return text
    start = text[: LONGEST_GLOSS - 1]
    cut = max(map(start.rfind, ";,、；，。"))
    return start[:cut] if cut >= _ENOUGH else (start.rpartition(" ")[0] or start) + "…"


def _is_whole(start: str) -> bool:
    return bool(start) and start.rpartition(" ")[2] not in _UNFINISHED
