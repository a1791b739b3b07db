"""The quieter layer: pairs that are habitual rather than lexicalised, such as "heavy rain".

Association alone cannot tell "heavy rain" from "tall building", so a pair that the corpus suggests must also
have been accepted in data/chunks/collocations.tsv.
"""

import numpy as np

from lexserver.arrays import Array
from lexserver.cache import once
from lexserver.reader.chunks import lexicon as columns
from lexserver.reader.chunks.lexicon import chunk_key
from lexserver.reader.chunks.matching import Candidates
from lexserver.reader.chunks.notation import Variation
from lexserver.reader.chunks.rules import CONSTRUCTIONS, KINDS, ROLE, TABLES, flagged
from lexserver.tables import read_table

COLLOCATION = "collocation"
COLLOCATES = flagged("collocates")
ATTACHED = 0.5  # log odds that the words hang together
# An entry of ours that the judge finds too plain to call a chunk is still a habit worth seeing, down to these
# log odds. Idioms and phrasal verbs are not: when doubted, they are being used literally.
_PLAIN = {COLLOCATION: -np.inf, "compound": -2.5, "light-verb": -2.5, "phrase": -1.0, "formula": -1.0}
_FLOORS = np.array([_PLAIN.get(kind, np.inf) for kind in KINDS])
_FAMILIES = np.array([-1, *(KINDS.index(construction.kind) for construction in CONSTRUCTIONS)])
_NOMINAL = [ROLE[role] for role in ("ADJ", "NOUN", "PROPN")]


def verdicts() -> dict[str, bool]:
    return {row["pair"]: row["worth"] == "yes" for row in read_table(TABLES / "collocations.tsv")}


@once
def _accepted_keys() -> Array:
    return np.sort([chunk_key(pair.split()) for pair, is_worth in verdicts().items() if is_worth])


def is_habitual(candidates: Candidates) -> Array:
    keys = _accepted_keys()
    nearest = keys.take(np.searchsorted(keys, candidates.keys), mode="clip")
    return COLLOCATES[candidates.facts[:, columns.CONSTRUCTION]] & (nearest == candidates.keys)


def collocation_strengths(
    candidates: Candidates, measures: dict[str, Array], odds: dict[str, Array]
) -> Array:
    """Above 0 for a collocation. Of two that want the same word, the nearer pair is the stronger."""
    is_plain = _is_plain(candidates, measures, odds["chunk"])
    is_pair = is_habitual(candidates) & _is_usual_reading(measures)
    # Capitals inside a sentence mark a name: "the Secret Service".
    wanted = (is_pair | is_plain) & (odds["attached"] > ATTACHED) & (measures["capitals"] == 0)
    return wanted * (is_plain + 1 / (1 + measures["gap"]) + measures["association"].clip(0, 10) / 20)


def _is_usual_reading(measures: dict[str, Array]) -> Array:
    """Not "love this story" for "love story", nor the literal use of an idiom with the same words."""
    here, usual = (
        _FAMILIES[measures[name].round().astype(int)] for name in ("construction", "usual construction")
    )
    is_idiom = (measures["kind"] == KINDS.index("idiom")) & (measures["phrasebook"] > 0)
    is_verbal_noun = (measures["kind"] == KINDS.index("compound")) & (measures["last role"] != ROLE["NOUN"])
    return ((here == usual) | (measures["usual count"] == 0)) & ~is_idiom & ~is_verbal_noun


def _is_plain(candidates: Candidates, measures: dict[str, Array], odds: Array) -> Array:
    kinds = candidates.facts[:, columns.KIND]
    is_ours = (candidates.facts[:, columns.PHRASEBOOK] > 0) | (kinds == KINDS.index(COLLOCATION))
    # A light verb may have a gap or a passive, but "have no words" is not "have a word".
    is_passive = (candidates.variations == Variation.PASSIVE) & measures["last is VBN"]
    is_as_written = candidates.variations == Variation.NONE
    is_light = kinds == KINDS.index("light-verb")
    is_whole = np.where(is_light, is_as_written | is_passive, is_as_written & (measures["gap"] == 0))
    # A doubted phrase is often only the start of a longer one: "going to the shop", "in common things".
    runs_on = (measures["last role"] == ROLE["ADP"]) | np.isin(measures["role after"], _NOMINAL)
    is_noun_for_verb = (candidates.inflected & 1 > 0) & (
        measures["first role"] == ROLE["NOUN"]
    )  # "the thought of"
    return (
        is_ours
        & is_whole
        & ~is_noun_for_verb
        & (odds > _FLOORS[kinds])
        & ~(runs_on & (kinds == KINDS.index("phrase")))
    )
