"""Write the postings: a sample sort on disk, which holds one shard of positions at a time.

Positions are ordered by their next `DEPTH` terms and then by themselves. No two are equal, so even the
commonest word is spread over buckets of a shard's size, and the result is the same however it was cut.
"""

from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from lexserver.arrays import Array, load_array
from lexserver.compiled import kernel
from lexserver.corpus.postings import DEPTH
from lexserver.corpus.spilling import growing_array, pieces
from lexserver.corpus.workers import Run
from lexserver.progress import Progress

SAMPLES_A_BUCKET = 256


def write_postings(folder: Path, run: Run, progress: Progress) -> None:
    tokens, word_terms = load_array(folder, "tokens"), load_array(folder, "term")
    shards = pieces(len(tokens))
    fences = _fences(tokens, word_terms, len(shards))
    with TemporaryDirectory(dir=folder) as scratch, growing_array(folder, "postings", np.uint32) as append:
        buckets = [Path(scratch, str(number)) for number in range(len(shards))]
        for done, dealt in enumerate(run(partial(deal_shard, folder, fences), shards), 1):
            for bucket, positions in zip(buckets, dealt, strict=True):
                with bucket.open("ab") as file:
                    file.write(positions.data)
            progress("sorting", 0.3 * done / len(shards))
        for done, positions in enumerate(run(partial(sort_bucket, folder), buckets), 1):
            append(positions)
            buckets[done - 1].unlink()
            progress("sorting", 0.3 + 0.7 * done / len(shards))


def deal_shard(folder: Path, fences: Array, shard: slice) -> list[Array]:
    """A shard's positions, as one array for each bucket."""
    tokens, word_terms = load_array(folder, "tokens"), load_array(folder, "term")
    first_fences = np.searchsorted(fences[:, 0], np.arange(word_terms.max() + 2))
    positions, ends = _deal(tokens, word_terms, fences, first_fences, shard.start, shard.stop)
    return np.split(positions, ends[:-1])


def sort_bucket(folder: Path, bucket: Path) -> Array:
    positions = np.fromfile(bucket, np.uint32)
    return _sorted(load_array(folder, "tokens"), load_array(folder, "term"), positions)


def _fences(tokens: Array, word_terms: Array, buckets: int) -> Array:
    """The key at which each bucket but the first begins: a row of terms, and a position."""
    sample = np.random.default_rng(0).integers(len(tokens), size=buckets * SAMPLES_A_BUCKET)
    terms = word_terms[tokens.take(sample[:, np.newaxis] + np.arange(DEPTH), mode="clip")]
    keys = np.column_stack((terms, sample))
    return keys[np.lexsort(keys.T[::-1])[SAMPLES_A_BUCKET::SAMPLES_A_BUCKET]]


@kernel
def _deal(
    tokens: Array, word_terms: Array, fences: Array, first_fences: Array, start: int, stop: int
) -> tuple[Array, Array]:
    buckets = np.empty(stop - start, np.int32)
    free = np.zeros(len(fences) + 2, np.int64)
    for position in range(start, stop):
        term = word_terms[tokens[position]]
        low, high = first_fences[term], first_fences[term + 1]
        while low < high:
            middle = (low + high) // 2
            if _is_before(tokens, word_terms, position, fences[middle]):
                high = middle
            else:
                low = middle + 1
        buckets[position - start] = low
        free[low + 1] += 1
    free = np.cumsum(free)
    positions = np.empty(stop - start, np.uint32)
    for place, bucket in enumerate(buckets):
        positions[free[bucket]] = start + place
        free[bucket] += 1
    return positions, free[:-1]


@kernel
def _is_before(tokens: Array, word_terms: Array, position: int, fence: Array) -> bool:
    for depth in range(DEPTH):
        term = word_terms[tokens[min(position + depth, len(tokens) - 1)]]
        if term != fence[depth]:
            return term < fence[depth]
    return position < fence[DEPTH]


@kernel
def _sorted(tokens: Array, word_terms: Array, positions: Array) -> Array:
    """A stable counting sort by each term, the last first. The corpus is read once, in order."""
    keys = np.empty((DEPTH, len(positions)), np.int32)
    free = np.zeros((DEPTH, word_terms.max() + 2), np.int64)
    for place, position in enumerate(positions):
        for depth in range(DEPTH):
            keys[depth, place] = tokens[min(position + depth, len(tokens) - 1)]
    for depth in range(DEPTH):
        for place in range(len(positions)):
            keys[depth, place] = word_terms[keys[depth, place]]
            free[depth, keys[depth, place] + 1] += 1
    order = np.arange(len(positions), dtype=np.uint32)
    spare, terms = np.empty_like(order), np.empty(len(order), np.int32)
    for depth in range(DEPTH - 1, -1, -1):
        starts = np.cumsum(free[depth])
        for rank in range(len(order)):  # apart from the writes, so that the cache misses overlap
            terms[rank] = keys[depth, order[rank]]
        for rank, term in enumerate(terms):
            spare[starts[term]] = order[rank]
            starts[term] += 1
        order, spare = spare, order
    return positions[order]
