"""The form in which every dictionary files a headword, and a definition cut down to a gloss."""

import re
from functools import lru_cache

from lexserver.text.english.lists import word_list

LONGEST_GLOSS = 60

_SLOTS = frozenset(("sb", "sth", "someone", "somebody", "something", "_"))
_OWNERS = frozenset(("sb's", "sth's", "someone's", "somebody's"))
_ASIDE = re.compile(r"\s*\([^()]*\)")
# Where a definition turns from what a thing is to further detail.
_DETAIL = re.compile(
    r"[;:]| --|,? (?:especially|esp\.|usually|typically|often|such as|as if|as in|as by|e\.g\.|etc)(?!\w)"
)
_CLAUSE = re.compile(
    r",| (?=(?:that|which|who|whose|where|when|with|without|having|used|for|in|by|from|on|at|to|as|and|or|so"
    r"|consisting|containing|characterized|resembling|made|found|\w{3,}ing)\b)"
)
_PADDING = re.compile(
    r"^(?:(?:any|one) of (?:a |an |the )?(?:various|several|numerous|many|two|(?:large )?(?:class|group|number) of)"
    r"|of or (?=relating|pertaining)|(?:having or|characterized by or|marked by or|feeling or) (?=showing))\s*"
)
_UNFINISHED = word_list("function words") | frozenset(
    "used made found having consisting characterized marked relating pertaining something someone person "
    "able capable designed intended caused resulting due especially usually very more order".split()
)
_ENOUGH = 24


@lru_cache(maxsize=2**16)
def headword(item: str) -> str:
    """Dictionaries write the same phrase as "force sb's hand" or "force someone's hand"."""
    words = item.lower().replace("’", "'").split()
    if len(words) > 1:
        words = ["one's" if word in _OWNERS else word for word in words if word not in _SLOTS] or words
    return " ".join(words)


def without_asides(text: str) -> str:
    return _ASIDE.sub("", _ASIDE.sub("", text)).strip() if "(" in text else text


def shortened(definition: str) -> str:
    """The start of an English definition, cut where it still reads as a phrase."""
    text = _PADDING.sub("", without_asides(definition).lstrip(":;, ") or definition)
    detail = next((found for found in _DETAIL.finditer(text) if _is_whole(text[: found.start()])), None)
    text = text[: detail.start()] if detail else text
    if len(text) <= LONGEST_GLOSS - 12:
        return text
    starts = (text[: found.start()] for found in _CLAUSE.finditer(text, _ENOUGH))
    whole = [start for start in starts if len(start) <= LONGEST_GLOSS - 12 and _is_whole(start)]
    return whole[-1] if whole and len(text) > LONGEST_GLOSS else clipped(text)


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
