"""One ranking for frequent formulas and rare idioms alike. The score is in bits: a point is a doubling.

It rewards a chunk for being widely used, tightly bound and complete. What each of those is worth depends on
the chunk's shape: a string of function words lives by its frequency, and an idiom by its bond.
"""

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus import growth
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.languages import Language
from lexserver.corpus.table import ChunkTable

STRONGEST_BOND = 12  # past this, MI says only that the words are rare
BURSTINESS = 0.5  # for each halving from frequency to reduced frequency
DEPENDENCE = 2.0  # if one neighbour always follows or precedes
SLOT_COST = 1.5
EACH_WORD = 0.5  # a longer bundle is as notable at a lower frequency
LONGEST_REWARDED = 5
USUAL_FORM, ONLY_FORM = 0.5, 0.67  # shares of a chunk that have one ending
WAITING_COST, OFTEN_FINAL = 3.0, 0.06


def rank(language: Language, found: Candidates, figures: Array, cohesion: Array, symbols: list[str]) -> Array:
    shapes = map(language.shapes.of, symbols)
    prior, bond_weight = np.array([(shape.prior, shape.bond_weight) for shape in shapes]).reshape(-1, 2).T
    reduced = found.growth[:, growth.REDUCED]
    # Normalising lifts the measured split; the bond is no stronger than the weakest joint, lifted as much.
    bond = np.minimum(cohesion + (figures["normalised_mi"] - figures["mi"]) / 2, STRONGEST_BOND)
    dependence = found.growth[:, [growth.LEFT_TOP, growth.RIGHT_TOP]].max(axis=1, initial=0)
    # "in the previous" and "become extremely" never end a clause: they wait for the word that they modify.
    ends_in_modifier = np.array([each.endswith(language.modifiers) for each in symbols], bool)
    waiting = ends_in_modifier * np.maximum(1 - found.growth[:, growth.RIGHT_EDGE] / OFTEN_FINAL, 0)
    return (
        prior
        + np.log2(reduced)
        + bond_weight * bond
        + EACH_WORD * (np.minimum(found.lengths, LONGEST_REWARDED) - 2)
        - BURSTINESS * np.log2(figures["frequency"] / reduced)
        - DEPENDENCE * dependence
        - WAITING_COST * waiting
        - SLOT_COST * found.slotted
    )


def without_trimmings(index: CorpusIndex, table: ChunkTable) -> ChunkTable:
    """Beside 気をつける, 気をつけない is only grammar. 耳を貸さない stays, as it is the usual form."""
    patterns, frequencies = table.column("pattern"), table.figures["frequency"].tolist()
    counts = dict(
        zip((*index.term.values, *patterns), (*index.term_counts.tolist(), *frequencies), strict=True)
    )
    dropped = set()
    for pattern, frequency in zip(patterns, frequencies, strict=True):
        if (core := index.language.core(pattern)) != pattern and core in counts:
            if frequency < USUAL_FORM * counts[core]:
                dropped.add(pattern)
            elif frequency >= ONLY_FORM * counts[core]:
                dropped.add(core)
    return table.take([row for row, pattern in enumerate(patterns) if pattern not in dropped])


def demote_variants(language: Language, table: ChunkTable) -> ChunkTable:
    """Beside "make a decision", "make _ decision" is old news, and so is a rare "make the decision"."""
    best: dict[str, int] = {}  # the frequency of the best variant without a slot
    wordings: set[str] = set()
    rows = zip(
        table.column("pattern"), table.column("chunk"), table.figures["frequency"].tolist(), strict=True
    )
    for row, (pattern, wording, frequency) in enumerate(rows):
        essence, own = language.essence(pattern), 0 if "_" in pattern else frequency
        # Tagging can also give one wording two patterns: "operating system", with a verb or a noun.
        if essence in best or wording in wordings:
            novelty = 0 if wording in wordings else min(own / max(best[essence], 1), 1)
            table.figures["score"][row] -= language.variant_cost * (1 - novelty)
        best[essence] = best.get(essence) or own
        wordings.add(wording)
    return table.take(np.argsort(-table.figures["score"], kind="stable"))
