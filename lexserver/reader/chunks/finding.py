"""From a passage to its chunks: propose, judge, obey the lexicographer, and settle overlaps."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.reader.chunks.collocations import COLLOCATION, collocation_strengths
from lexserver.reader.chunks.features import gather_evidence, plausible
from lexserver.reader.chunks.judge import shipped_judge
from lexserver.reader.chunks.lexicon import KIND, Entry, shipped_lexicon
from lexserver.reader.chunks.matching import Candidates, find_candidates
from lexserver.reader.chunks.naming import entries_of
from lexserver.reader.chunks.passage import Passage
from lexserver.reader.chunks.rules import KINDS
from lexserver.reader.chunks.rulings import Rulings
from lexserver.reader.chunks.selection import without_overlaps
from lexserver.reader.chunks.vetoes import certain, vetoed

# The log odds that a chunk of each kind needs. An idiom's meaning misleads most when it is wrong.
THRESHOLDS = np.array([{"idiom": 0.15, COLLOCATION: np.inf}.get(kind, 0) for kind in KINDS])
GAP_ALLOWANCE = 0.3  # a chunk with a gap is the hardest for a learner to see unaided
LENGTH_BONUS = 0.5  # for each word: of two likely chunks, a learner is better served by the longer
CERTAIN = 5.0
ACCEPTED = 100.0  # added to the strength of what a lexicographer has accepted


class Found(NamedTuple):
    tokens: list[int]
    entry: Entry
    strength: float


def find_chunks(passage: Passage, rulings: Rulings) -> list[Found]:
    """In order of their first token."""
    candidates = plausible(find_candidates(passage, shipped_lexicon()))
    evidence = gather_evidence(passage, candidates)
    odds = shipped_judge().weigh(evidence)
    needed = THRESHOLDS[candidates.facts[:, KIND]] - GAP_ALLOWANCE * (evidence.measures["gap"] > 0)
    is_possible = ~vetoed(passage, candidates, evidence.measures)
    odds["chunk"][certain(passage, candidates, evidence.measures)] = CERTAIN
    is_chunk = is_possible & (odds["chunk"] >= needed)
    habits = collocation_strengths(candidates, evidence.measures, odds)
    proposed = [
        *_found(passage, candidates, odds["chunk"], is_chunk),
        *map(_as_collocation, _found(passage, candidates, habits, is_possible & (habits > 0))),
    ]
    if rulings:
        # Doubted as chunks, but their words do belong together here.
        is_sound = (odds["attached"] > 0) | (evidence.measures["gap"] == 0)
        doubted = _found(passage, candidates, odds["chunk"], candidates.is_listed & is_sound & ~is_chunk)
        proposed = _obeying(rulings, passage, proposed, list(doubted))

    proposed.sort(key=lambda found: -found.strength - LENGTH_BONUS * len(found.tokens))
    lexicalised = _settled([found for found in proposed if found.entry.kind != COLLOCATION])
    taken = {token for found in lexicalised for token in found.tokens}
    habitual = [found for found in proposed if found.entry.kind == COLLOCATION and _adds(found, taken)]
    return sorted(lexicalised + _settled(habitual), key=lambda found: found.tokens)


def _found(passage: Passage, candidates: Candidates, strengths: Array, wanted: Array) -> Iterator[Found]:
    chosen = candidates.where(wanted)
    tokens = chosen.token_lists()
    return map(Found, tokens, entries_of(passage, chosen, tokens), strengths[wanted].tolist())


def _as_collocation(found: Found) -> Found:
    return found._replace(entry=found.entry._replace(kind=COLLOCATION))


def _obeying(rulings: Rulings, passage: Passage, proposed: list[Found], doubted: list[Found]) -> list[Found]:
    own = find_candidates(passage, rulings.accepted)
    entries = map(rulings.accepted.entry, own.entries.tolist())
    doubted += map(Found, own.token_lists(), entries, np.zeros(len(own.entries)).tolist())
    kept: list[Found] = []
    accepted: set[tuple[int, int]] = set()
    for number, (tokens, entry, strength) in enumerate(proposed + doubted):
        decision = rulings.on(entry.chunk, (passage.words[passage.word_ids[token]].term for token in tokens))
        verdict, extent = decision and decision.verdict, (tokens[0], tokens[-1])
        is_doubted = number >= len(proposed)
        if verdict == "rejected" or (is_doubted and (verdict != "accepted" or extent in accepted)):
            continue
        if verdict == "accepted":
            accepted.add(extent)
            strength += ACCEPTED
        kept.append(
            Found(tokens, entry._replace(gloss=(decision and decision.gloss) or entry.gloss), strength)
        )
    return kept


def _adds(collocation: Found, taken: set[int]) -> bool:
    """Words that a chunk has already claimed rarely keep their own meaning."""
    if collocation.strength > ACCEPTED / 2:
        return not taken.issuperset(collocation.tokens)
    return taken.isdisjoint(collocation.tokens)


def _settled(proposed: list[Found]) -> list[Found]:
    return [proposed[number] for number in without_overlaps(enumerate(found.tokens for found in proposed))]
