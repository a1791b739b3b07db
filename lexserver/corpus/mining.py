"""From an index to ranked chunks: grow them, weigh the evidence, measure, and keep what passes the guards."""

import math
import threading
from functools import cached_property, lru_cache, partial
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus import evidence, growth, spilling
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.growth import SPAN_BITS, Grown, Rules, Terrain, grow
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.matching import find_pattern
from lexserver.corpus.measures import associations
from lexserver.corpus.ranking import demote_variants, rank, without_trimmings
from lexserver.corpus.spilling import scratch_array
from lexserver.corpus.splits import step_splits, weakest_splits
from lexserver.corpus.table import FIGURES, ChunkTable
from lexserver.corpus.terms import Role
from lexserver.corpus.thresholds import Thresholds, default_thresholds
from lexserver.corpus.wording import Wording
from lexserver.corpus.workers import Run, map_on_threads
from lexserver.errors import UserError
from lexserver.progress import Progress, silent

BATCH_TOKENS = 400_000
FEWEST_BATCHES = 6  # so that a small corpus keeps several cores busy
ARENA_A_SPAN = 2  # room for the chunks of a very common seed; doubled if it proves too little
# Occurrences that live growth may visit: a few seconds' worth, and more for a very common word.
LIVE_BUDGET, BUDGET_PER_OCCURRENCE = 12_000_000, 30

# Guards on a finished chunk.
LEAST_MI = 1.0
MOST_CAPITALS = 0.5  # beyond its first word; more, and it is a name or a heading
LEAST_USUAL_GAP = 0.45
MOST_GAP_ENTROPY = 3.0
LEAST_NOMINAL = 0.65
MOST_PREPOSITIONAL = 0.3  # "get _ trouble" has lost its preposition
MOST_USUAL_FILLER = 0.6  # more, and the filler belongs to the chunk


_opening = threading.Lock()


def mine_table(index: CorpusIndex, progress: Progress = silent, run: Run = map_on_threads) -> ChunkTable:
    """Every chunk, best first. The work is cut by seed and not by text, so no count is ever partial."""
    batches = Miner(index).seed_batches()
    tables = []
    try:
        for table in run(partial(mine_batch, index.folder), batches):
            tables.append(table)
            progress("finding chunks", len(tables) / len(batches))
    finally:
        forget_miner()
    progress("ranking chunks", 1)
    return demote_variants(index.language, without_trimmings(index, ChunkTable.merged(tables)))


def mine_batch(folder: Path, terms: Array) -> ChunkTable:
    with _opening:
        miner = _miner_of(folder)
    return miner.rarest_in(terms)


@lru_cache(maxsize=1)
def _miner_of(folder: Path) -> "Miner":
    """A process reads the vocabulary once for all its tasks."""
    return Miner(CorpusIndex(folder))


def forget_miner() -> None:
    _miner_of.cache_clear()


class Miner:
    def __init__(self, index: CorpusIndex) -> None:
        self.index = index
        self.defaults = default_thresholds(index.size, len(index.document_starts))
        self._terrain = Terrain(
            index.tokens,
            index.term.of_word,
            index.term_counts,
            index.term_roles,
            index.term_senses,
            np.append(index.document_starts[1:], len(index.tokens)),
            index.document_of(np.arange(0, len(index.tokens), 2**growth.BLOCK_BITS)),
            index.size,
        )

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.index)

    def seed_batches(self) -> list[Array]:
        """The terms that chunks can grow from, in runs of about equal work."""
        index = self.index
        seeds = np.flatnonzero(
            (index.term_roles & Role.MEMBER > 0) & (index.term_counts >= self.defaults.frequency)
        )
        batch_of = np.cumsum(index.term_counts[seeds]) // min(BATCH_TOKENS, index.size // FEWEST_BATCHES + 1)
        return list(filter(len, np.split(seeds, np.flatnonzero(np.diff(batch_of)) + 1)))

    def rarest_in(self, terms: Array) -> ChunkTable:
        """The chunks whose rarest word is one of these, counted over the whole corpus."""
        index, rules = self.index, _rules(self.defaults, from_rarest=True, budget=2**62)
        bounds = np.concatenate(([0], np.cumsum(index.term_counts[terms])))
        spans = scratch_array(bounds[-1])
        for term, (first, end) in zip(terms.tolist(), pairwise(bounds.tolist()), strict=True):
            spans[first:end] = index.postings[index.term_starts[term] : index.term_starts[term + 1]]
            spans[first:end].sort()
        spans <<= SPAN_BITS
        spans |= 1
        seeds = terms.astype(np.int32).reshape(-1, 1)
        room = ARENA_A_SPAN * len(spans) if len(spans) > spilling.SHARD_TOKENS else 0
        while not (grown := grow(self._terrain, rules, seeds, bounds, spans, scratch_array(room))).finished:
            room *= 2
        return self._table(rules, grown)

    def grown_from(self, pattern: str, thresholds: Thresholds, guarded: bool) -> ChunkTable:
        """The chunks that grow from one word or phrase."""
        return self._mine_pattern(pattern, _rules(thresholds, guarded=guarded))

    def measured(self, pattern: str) -> ChunkTable:
        """A phrase's own row, however rare or weak it is. Empty if it never occurs."""
        return self._mine_pattern(pattern, _rules(Thresholds(1, 1), grows=False))

    def _mine_pattern(self, pattern: str, rules: Rules) -> ChunkTable:
        if (codes := self.index.encode(pattern)) is None:
            return ChunkTable.of([])
        starts, ends = find_pattern(self.index, pattern, every_length=True)
        spans = starts << SPAN_BITS | ends - starts
        rules = rules._replace(budget=rules.budget + BUDGET_PER_OCCURRENCE * len(spans))
        bounds = np.array([0, len(spans)])
        grown = grow(self._terrain, rules, codes.reshape(1, -1), bounds, spans, scratch_array(0))
        if not grown.finished:
            raise UserError(
                "too-many-chunks", "These thresholds let too many chunks grow. Raise the frequency."
            )
        return ChunkTable.merged([self._table(rules, grown)])

    def _table(self, rules: Rules, grown: Grown) -> ChunkTable:
        index = self.index
        weighed = evidence.weigh(index.tokens, self._wording.vocabulary, *grown[:4])
        found = Candidates(grown.codes, weighed.wording, grown.code_bounds, grown.facts, weighed.facts)
        sifts = rules.guarded and rules.grows
        if sifts:
            found = found.where(_well_formed(found))
        split, cohesion = (weakest_splits if rules.guarded else step_splits)(index, found)

        figures = np.zeros(len(found), FIGURES)
        for name, values in associations(split, index.size).items():
            figures[name] = values
        figures["frequency"], figures["spread"] = found.growth[:, [growth.FREQUENCY, growth.SPREAD]].T
        figures["fixedness"], figures["gap_entropy"] = found.evidence[
            :, [evidence.FIXED, evidence.GAP_ENTROPY]
        ].T
        if sifts:
            # One test for each token of the corpus could pass this by chance about once.
            passes = figures["log_likelihood"] >= 2 * math.log(index.size)
            passes &= (cohesion >= LEAST_MI) & (figures["normalised_mi"] >= rules.normalised_mi)
            found, figures, cohesion = found.where(passes), figures[passes], cohesion[passes]

        symbols = self._wording.symbols(found)
        figures["score"] = (
            rank(index.language, found, figures, cohesion, symbols)
            if rules.guarded
            else np.log2(1 + figures["log_likelihood"])
        )
        table = ChunkTable(self._wording.labels(found, symbols), figures)
        is_fragment = np.isinf(figures["score"])
        figures["score"][is_fragment] = 0
        return table.take(np.flatnonzero(~is_fragment)) if sifts else table


def _rules(
    thresholds: Thresholds,
    guarded: bool = True,
    grows: bool = True,
    from_rarest: bool = False,
    budget: int = LIVE_BUDGET,
) -> Rules:
    # Exact types, or numba would compile the kernel again for each mixture.
    frequency, spread = map(int, thresholds[:2])
    normalised_mi, mi, probability = map(float, thresholds[2:])
    return Rules(guarded, grows, frequency, spread, normalised_mi, mi, probability, from_rarest, budget)


def _well_formed(found: Candidates) -> Array:
    facts = found.evidence
    is_regular = facts[:, evidence.USUAL_GAP] >= LEAST_USUAL_GAP
    is_regular &= facts[:, evidence.GAP_ENTROPY] <= MOST_GAP_ENTROPY
    # An object may have any length and tags, so long as it ends in a noun: "take _ into account".
    is_regular |= facts[:, evidence.NOMINAL] >= LEAST_NOMINAL
    is_true_slot = is_regular & (facts[:, evidence.USUAL_FILLER] <= MOST_USUAL_FILLER)
    is_true_slot &= facts[:, evidence.PREPOSITIONAL] <= MOST_PREPOSITIONAL
    return (facts[:, evidence.CAPITALS] <= MOST_CAPITALS) & (is_true_slot | ~found.slotted)
