"""Key word in context: the matches of a query, filtered, sorted and written out a page at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, Literal, NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus.cql import compile_query
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.matching import Matches, find
from lexserver.errors import NotFoundError, UserError

Order = Literal["position", "best", "left", "match", "right"]

CONTEXT_TOKENS = 14
WIDER_TOKENS = 90
SORT_TOKENS = 3
LISTED_VALUES = 300


class Line(NamedTuple):
    left: str
    match: str
    right: str
    document: str
    start: int  # token positions, for asking about wider context
    end: int


def search(index: CorpusIndex, query: str, filters: Sequence[str] = ()) -> Matches:
    """A filter is `key=value`. Values of one key are alternatives; different keys must all hold."""
    matches = find(index, compile_query(index, query))
    if not filters:
        return matches
    kept = _documents_passing(index, filters)[index.document_of(matches.starts)]
    return Matches(matches.starts[kept], matches.ends[kept])


def lines(index: CorpusIndex, matches: Matches, order: Order, offset: int, limit: int) -> Iterator[Line]:
    needed = min(offset + limit, len(matches.starts))
    if offset >= needed:
        return
    rows = np.arange(offset, needed)
    if order != "position":
        # Only the lines up to this page are sorted. Ties keep their order, so pages never overlap.
        keys = _sort_keys(index, matches, order)
        front = np.flatnonzero(keys <= np.partition(keys, needed - 1)[needed - 1])
        rows = front[np.argsort(keys[front], kind="stable")[rows]]
    for start, end in zip(matches.starts[rows].tolist(), matches.ends[rows].tolist(), strict=True):
        yield _line(index, start, end, CONTEXT_TOKENS)


def wider_context(index: CorpusIndex, start: int, end: int) -> dict[str, Any]:
    if not 0 < start < end < len(index.tokens) or end - start > WIDER_TOKENS:
        raise NotFoundError(
            "no-line", "The corpus has no such line. Take `start` and `end` from a concordance."
        )
    metadata = index.document(int(index.document_of(np.array(start))))["metadata"]
    return {**_line(index, start, end, WIDER_TOKENS)._asdict(), "metadata": metadata}


@lru_cache(maxsize=4)
def metadata_values(index: CorpusIndex) -> dict[str, list[str]]:
    """What lines can be filtered on: each key that tells documents apart, with its commonest values."""
    values: dict[str, Counter[str]] = defaultdict(Counter)
    for document in index.documents:
        for key, value in document["metadata"].items():
            values[key][value] += 1
    return {
        key: sorted(value for value, _ in counts.most_common(LISTED_VALUES))
        for key, counts in values.items()
        # An id or a translation, which nearly every document has of its own, is no use in a list.
        if max(counts.values()) < len(index.documents)
        and len(counts) <= max(LISTED_VALUES, counts.total() / 2)
    }


def _documents_passing(index: CorpusIndex, filters: Sequence[str]) -> Array:
    wanted: dict[str, set[str]] = defaultdict(set)
    for condition in filters:
        key, equals, value = condition.partition("=")
        if not equals:
            raise UserError("bad-filter", f"Write the filter “{condition}” as key=value, such as year=1999.")
        wanted[key].add(value)
    described = [{"document": document["name"], **document["metadata"]} for document in index.documents]
    for key in wanted:
        if not any(key in metadata for metadata in described):
            keys = ", ".join(sorted({key for metadata in described for key in metadata}))
            raise UserError("bad-filter", f"No document here has “{key}”. You can filter on: {keys}.")
    return np.array([all(each.get(key) in values for key, values in wanted.items()) for each in described])


def _sort_keys(index: CorpusIndex, matches: Matches, order: Order) -> Array:
    if order == "best":
        return ~index.sentence_merits[index.sentence_of(matches.starts)]
    first, step = {
        "left": (matches.starts - 1, -1),
        "match": (matches.starts, 1),
        "right": (matches.ends, 1),
    }[order]
    bits = len(index.spelling.values).bit_length()
    keys = np.zeros(len(first), np.int64)
    for place in range(min(SORT_TOKENS, 63 // bits)):
        keys <<= bits
        keys |= index.spelling.of_word.take(index.tokens.take(first + step * place, mode="clip"))
    return keys


def _line(index: CorpusIndex, start: int, end: int, context: int) -> Line:
    document = int(index.document_of(np.array(start)))
    bounds = [*index.document_starts[document : document + 2].tolist(), len(index.tokens)]
    first, last = max(start - context, bounds[0]), min(end + context, bounds[1])
    text, spans = index.text(first, last)
    left, right = spans[start - first][0], spans[end - 1 - first][1]
    return Line(text[:left], text[left:right], text[right:], index.document(document)["name"], start, end)
