"""Sentence ends and spaces, for tagged formats that record neither."""

import re
from collections.abc import Iterator

from lexserver.corpus.documents import TaggedWord

_STOPS = {".", "!", "?", "。"}
_CLOSERS = {"''", "”", "’", ")", "]", *_STOPS}
_OPENERS = {"``", "“", "‘", "(", "[", "$", "£"}
_ATTACHED = re.compile(r"[.,;:!?%)\]”’]+|''|n['’]t|['’](?:s|d|m|re|ve|ll)", re.IGNORECASE)


def split_sentences(words: list[TaggedWord]) -> Iterator[list[TaggedWord]]:
    start, stopped = 0, False
    for position, word in enumerate(words):
        if stopped and word.form not in _CLOSERS:
            yield words[start:position]
            start, stopped = position, False
        stopped = stopped or word.form in _STOPS
    if words:
        yield words[start:]


def with_spacing(words: list[TaggedWord]) -> list[TaggedWord]:
    """The sentence as it would be printed, so that a concordance shows "can't go," and not "ca n't go ,"."""
    following = [word.form for word in words[1:]] + [""]
    return [
        word._replace(space_after=False) if word.form in _OPENERS or _ATTACHED.fullmatch(after) else word
        for word, after in zip(words, following, strict=False)
    ]
