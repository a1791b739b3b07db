"""Where to cut a chunk in two, so as to measure it. A chain is as strong as its weakest link."""

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus import growth
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.measures import Split, mutual_information
from lexserver.corpus.postings import count_runs
from lexserver.corpus.terms import MAX_GAP, SLOT


def weakest_splits(index: CorpusIndex, found: Candidates) -> tuple[Split, Array]:
    """Each chunk cut at its slot, or else where its MI is lowest; and the lowest MI at any of its joints."""
    codes, owners = found.codes, found.owners
    firsts, ends = found.bounds[:-1], found.bounds[1:]
    slots = ends.copy()
    slots[owners[codes == SLOT]] = np.flatnonzero(codes == SLOT)

    # A cut comes before a code. A tight cut is measured within its own side of the slot.
    cuts = np.flatnonzero(np.roll(codes, 1) != SLOT)
    cuts = cuts[cuts != firsts[owners[cuts]]]
    chunk = owners[cuts]
    at_slot = codes[cuts] == SLOT
    starts = np.where(cuts > slots[chunk], slots[chunk] + 1, firsts[chunk])
    stops = np.where(cuts < slots[chunk], slots[chunk], ends[chunk])

    def count(start: Array, stop: Array) -> Array:
        runs = np.column_stack((start, stop))
        return count_runs(index.tokens, index.term.of_word, index.postings, index.term_starts, codes, runs)

    def senses(start: Array, stop: Array) -> Array:
        return np.where(stop - start == 1, index.term_senses[codes[start]], 1).astype(int)

    together = found.growth[chunk, growth.FREQUENCY]
    beside_slot = found.slotted[chunk] & ~at_slot
    together[beside_slot] = count(starts[beside_slot], stops[beside_slot])
    left, right = (starts, cuts), (cuts + at_slot, stops)
    split = Split(
        together, count(*left), count(*right), np.where(at_slot, MAX_GAP, 1), senses(*left) * senses(*right)
    )

    mi = mutual_information(split, index.size)
    first_cuts = np.searchsorted(chunk, np.arange(len(found)))
    shown = np.lexsort((mi, beside_slot, chunk))[first_cuts]
    return Split(*(column[shown] for column in split)), np.minimum.reduceat(mi, first_cuts)


def step_splits(index: CorpusIndex, found: Candidates) -> tuple[Split, Array]:
    """As the paper measures: the chunk that was grown from, against the word that was added."""
    together, parent, added = found.growth[:, [growth.FREQUENCY, growth.PARENT, growth.ADDED]].astype(int).T
    window = np.full(len(found), MAX_GAP + 1)
    split = Split(together, parent, index.term_counts[added], window, index.term_senses[added].astype(int))
    return split, mutual_information(split, index.size)
