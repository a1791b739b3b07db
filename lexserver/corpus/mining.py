"""From an index to ranked chunks: grow them, weigh the evidence, measure, and keep what passes the guards."""

import math
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus import evidence, growth
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.growth import SPAN_BITS, Rules, Terrain
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.matching import Matches
from lexserver.corpus.measures import associations
from lexserver.corpus.ranking import demote_variants, rank
from lexserver.corpus.splits import step_splits, weakest_splits
from lexserver.corpus.table import FIGURES, ChunkTable
from lexserver.corpus.terms import Role
from lexserver.corpus.wording import Wording
from lexserver.corpus.workers import CORES
from lexserver.errors import UserError
from lexserver.progress import Progress, silent

BATCH_TOKENS = 400_000
LIVE_BUDGET = 30_000_000  # occurrences visited: a few seconds

# Guards on a finished chunk.
LEAST_MI = 1.0
MOST_CAPITALS = 0.5  # beyond its first word; more, and it is a name or a heading
LEAST_USUAL_GAP = 0.45
MOST_GAP_ENTROPY = 3.0
MOST_USUAL_FILLER = 0.6  # more, and the filler belongs to the chunk


class Thresholds(NamedTuple):
    frequency: int
    spread: int
    normalised_mi: float = 2.0
    # The paper's two tests. They colour a chunk, and only unguarded growth depends on them.
    mi: float = 3.0
    conditional_probability: float = 0.1


def default_thresholds(tokens: int, documents: int) -> Thresholds:
    """A small corpus cannot be asked for as much evidence as a large one."""
    return Thresholds(
        frequency=5 if tokens >= 1_000_000 else 3, spread=1 + (documents >= 20) + (documents >= 500)
    )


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
            index.document_starts,
            index.size,
        )

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self.index)

    def whole_table(self, progress: Progress = silent) -> ChunkTable:
        rules = self._rules(self.defaults, guarded=True, from_rarest=True, budget=2**62)
        batches = list(self._seed_batches())
        tables = []
        with ThreadPoolExecutor(CORES) as pool:
            for table in pool.map(lambda terms: self._mine(rules, *self._seeds(terms)), batches):
                tables.append(table)
                progress("finding chunks", len(tables) / len(batches))
        return demote_variants(ChunkTable.merged(tables))

    def grown_from(
        self, pattern: Array, matches: Matches, thresholds: Thresholds, guarded: bool
    ) -> ChunkTable:
        """The chunks that grow from one word or phrase, given every stretch that it matches."""
        rules = self._rules(thresholds, guarded, from_rarest=False, budget=LIVE_BUDGET)
        spans = matches.starts.astype(np.int64) << SPAN_BITS | matches.ends - matches.starts
        table = self._mine(rules, pattern[np.newaxis], np.array([0, len(spans)]), spans)
        return ChunkTable.merged([table])

    def _rules(self, limits: Thresholds, guarded: bool, from_rarest: bool, budget: int) -> Rules:
        return Rules(guarded, *limits[:2], *map(float, limits[2:]), from_rarest, budget)  # type: ignore[call-arg,arg-type]

    def _seed_batches(self) -> Iterator[Array]:
        index = self.index
        seeds = np.flatnonzero(
            (index.term_roles & Role.MEMBER > 0) & (index.term_counts >= self.defaults.frequency)
        )
        batch_of = np.cumsum(index.term_counts[seeds]) // BATCH_TOKENS
        yield from filter(len, np.split(seeds, np.flatnonzero(np.diff(batch_of)) + 1))

    def _seeds(self, terms: Array) -> tuple[Array, Array, Array]:
        positions = np.concatenate([self.index.positions(term) for term in terms[:, np.newaxis]])
        bounds = np.concatenate(([0], np.cumsum(self.index.term_counts[terms])))
        return terms.astype(np.int32)[:, np.newaxis], bounds, positions.astype(np.int64) << SPAN_BITS | 1

    def _mine(self, rules: Rules, seeds: Array, bounds: Array, spans: Array) -> ChunkTable:
        index = self.index
        grown = growth.grow(self._terrain, rules, np.ascontiguousarray(seeds), bounds, spans)
        if not grown.finished:
            raise UserError(
                "too-many-chunks", "These thresholds let too many chunks grow. Raise the frequency."
            )
        weighed = evidence.weigh(index.tokens, self._wording.vocabulary, *grown[:4])
        found = Candidates(grown.codes, weighed.wording, grown.code_bounds, grown.facts, weighed.facts)
        if rules.guarded:
            found = found.where(_well_formed(found))
            split, cohesion = weakest_splits(index, found)
        else:
            split, cohesion = step_splits(index, found)

        figures = np.zeros(len(found), FIGURES)
        for name, values in associations(split, index.size).items():
            figures[name] = values
        figures["frequency"], figures["spread"] = found.growth[:, [growth.FREQUENCY, growth.SPREAD]].T
        figures["fixedness"], figures["gap_entropy"] = found.evidence[
            :, [evidence.FIXED, evidence.GAP_ENTROPY]
        ].T
        if rules.guarded:
            # One test for each token of the corpus could pass this by chance about once.
            passes = figures["log_likelihood"] >= 2 * math.log(index.size)
            passes &= (cohesion >= LEAST_MI) & (figures["normalised_mi"] >= rules.normalised_mi)
            found, figures, cohesion = found.where(passes), figures[passes], cohesion[passes]

        symbols = self._wording.symbols(found)
        figures["score"] = (
            rank(found, figures, cohesion, symbols) if rules.guarded else figures["normalised_mi"]
        )
        table = ChunkTable(self._wording.labels(found, symbols), figures)
        return table.take(np.flatnonzero(np.isfinite(figures["score"])))


def _well_formed(found: Candidates) -> Array:
    facts = found.evidence
    is_true_slot = (
        (facts[:, evidence.USUAL_GAP] >= LEAST_USUAL_GAP)
        & (facts[:, evidence.GAP_ENTROPY] <= MOST_GAP_ENTROPY)
        & (facts[:, evidence.USUAL_FILLER] <= MOST_USUAL_FILLER)
    )
    return (facts[:, evidence.CAPITALS] <= MOST_CAPITALS) & (is_true_slot | ~found.slotted)
