"""Telling text that is plainly not English. Short, informal and mixed text gets the benefit of the doubt."""

import re
import unicodedata
from functools import lru_cache

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.lists import FUNCTION_WORDS

ANOTHER_SCRIPT = "another script"
SAMPLE = 1500  # characters, from each of five places in a long text
_WORD = re.compile(r"(?<![@#\w])[^\W\d_]+")
_ADDRESS = re.compile(r"(?:https?://|www\.)\S+")
_MARKERS = {
    row["language"]: frozenset(row["words"].split()) for row in read_table(paths.DATA / "languages.tsv")
}
_ANY_MARKER = frozenset().union(*_MARKERS.values())


def other_language(text: str) -> str | None:
    """What the text seems to be written in, or None if any sample of it may be English."""
    step = max(len(text) // 5, SAMPLE)
    first = None
    for start in range(0, len(text), step):
        words = _WORD.findall(_ADDRESS.sub("", unicodedata.normalize("NFKC", text[start : start + SAMPLE])))
        if words:
            if not (guess := _guess(words)):
                return None
            first = first or guess
    return first


def _guess(words: list[str]) -> str | None:
    as_written = [word for word in words if word.isascii() or max(word) < "\u0250"]
    latin = list(map(str.lower, as_written))
    english = list(filter(_is_english, latin))
    if len(latin) < len(words):
        foreign_letters = sum(len(word) for word in words if max(word) >= "\u0250")
        has_grammar = len(english) >= 2 and not FUNCTION_WORDS.isdisjoint(english)
        if sum(map(len, english)) < foreign_letters * (0.15 if has_grammar else 0.5):
            return ANOTHER_SCRIPT
    grammar = sum(map(FUNCTION_WORDS.__contains__, english))
    if len(latin) >= 4 and len(english) < 0.45 * len(latin):
        language = max(_MARKERS, key=lambda name: sum(word in _MARKERS[name] for word in latin))
        markers = [word for word in latin if word in _MARKERS[language]]
        if len(set(markers)) >= 2 and len(markers) > 2 * grammar:
            return language
    # Names and headings say nothing, so only words in lower case count here.
    common = [word for word in as_written if len(word) > 3 and word.islower()]
    if len(common) >= 8 and sum(map(_is_english, common)) < 0.2 * len(common) and grammar < 0.1 * len(latin):
        return "another language"
    return None


@lru_cache(maxsize=2**14)
def _is_english(word: str) -> bool:
    if len(word) < 2 or word in _ANY_MARKER:
        return False
    return word in FUNCTION_WORDS or (len(word) > 2 and bool(dictionary_forms(word)))
