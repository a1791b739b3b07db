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
LINES_AT_ONCE = 1000  # so that an export needs little memory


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
    for first in range(0, len(rows), LINES_AT_ONCE):
        batch = rows[first : first + LINES_AT_ONCE]
        yield from _lines(index, matches.starts[batch], matches.ends[batch], CONTEXT_TOKENS)


def wider_context(index: CorpusIndex, start: int, end: int) -> dict[str, Any]:
    if not 0 < start < end < len(index.tokens) or end - start > WIDER_TOKENS:
        raise NotFoundError(
            "no-line", "The corpus has no such line. Take `start` and `end` from a concordance."
        )
    metadata = index.document(int(index.document_of(np.array(start))))["metadata"]
    [line] = _lines(index, np.array([start]), np.array([end]), WIDER_TOKENS)
    return {**line._asdict(), "metadata": metadata}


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


def _lines(index: CorpusIndex, starts: Array, ends: Array, context: int) -> list[Line]:
    """The context stops at the edges of the document."""
    documents = index.document_of(starts)
    following = index.document_starts.take(documents + 1, mode="clip")
    limits = np.where(documents + 1 < len(index.document_starts), following, len(index.tokens))
    firsts = np.maximum(starts - context, index.document_starts[documents])
    firsts += (index.tokens[firsts] == 0) & (firsts < starts)
    lengths = np.maximum(np.minimum(ends + context, limits), ends) - firsts
    shifts = np.cumsum(lengths) - lengths - firsts  # from a position to its place among all the lines'
    pieces = index.pieces(np.arange(lengths.sum()) - np.repeat(shifts, lengths))
    cuts = 2 * (shifts + np.stack([firsts, starts, ends, firsts + lengths])) + [[1], [1], [0], [0]]
    names = {number: index.document(number)["name"] for number in set(documents.tolist())}
    return [
        Line("".join(pieces[a:b]), "".join(pieces[b:c]), "".join(pieces[c:d]), names[document], start, end)
        for a, b, c, d, document, start, end in np.vstack([cuts, documents, starts, ends]).T.tolist()
    ]
