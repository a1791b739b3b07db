"""Uses that grammar settles, whatever the judge makes of them. Its training data has too few of each."""

import numpy as np

from lexserver.arrays import Array
from lexserver.reader.chunks.matching import Candidates
from lexserver.reader.chunks.passage import FORM, TAG, TERM, Passage
from lexserver.reader.chunks.rules import KINDS, ROLE, key

_BEFORE_FIGURES = [key("in"), key("by")]
_PAST = [key("VBD"), key("VBN")]


def vetoed(passage: Passage, candidates: Candidates, measures: dict[str, Array]) -> Array:
    places = candidates.places
    first, last = places[:, 0], places.max(axis=1)
    forms, terms, tags = (passage.trait(column) for column in (FORM, TERM, TAG))
    is_phrasal, is_compound = (measures["kind"] == KINDS.index(kind) for kind in ("phrasal-verb", "compound"))
    has_object = measures["object"] > 0

    # "I have been to Rome", but not "our aim has been to win".
    opens_infinitive = is_phrasal & has_object & measures["last is TO"]
    # "She dropped in", but not "it was dropped in 1991" or "sales dropped by 5%".
    opens_figure = (
        (is_phrasal & ~has_object & measures["last is IN"])
        & np.isin(forms[last], _BEFORE_FIGURES)
        & (measures["role after"] == ROLE["NUM"])
    )
    # "He used to swim" and "he is used to it", but not "it is used to cut glass".
    gives_purpose = (forms[first] == key("used")) & (terms[first - 1] == key("be")) & measures["last is TO"]
    # "Bow ties", but not "a bow tied around it".
    ends_in_verb = is_compound & (candidates.inflected > 0) & np.isin(tags[last], _PAST)
    return opens_infinitive | opens_figure | gives_purpose | ends_in_verb | _cuts_a_word(passage, places)


def certain(passage: Passage, candidates: Candidates, measures: dict[str, Array]) -> Array:
    """ "He is used to the noise" looks like a passive, but no passive of "use" takes that preposition."""
    first, second = candidates.places[:, :2].T
    is_used = (passage.trait(TERM)[first] == key("be")) & (passage.trait(FORM)[second] == key("used"))
    return np.asarray(is_used & candidates.is_listed & measures["last is IN"])


def _cuts_a_word(passage: Passage, places: Array) -> Array:
    """A chunk has all of a hyphenated word or none: "take control" is not in "takes self-control"."""
    adjoins = np.diff(places, axis=1) == 1
    hyphens_kept = (passage.hyphenated[places[:, 1:]] * adjoins).sum(axis=1)
    hyphens_touched = (passage.hyphenated[places] + passage.hyphenated[places + 1]).sum(axis=1)
    return np.asarray(hyphens_touched > 2 * hyphens_kept)
