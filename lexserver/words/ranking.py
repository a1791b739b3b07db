"""One order for the matches that every way of finding a word has made."""

from collections.abc import Iterable

from lexserver.words.index import WHOLE, Match

_WHOLE_WORDS = {"exact", "sound", "variant", "inflection", "meaning"}
_GUESSES = {"misreading", "misspelling"}
_FAR_FETCHED = 0.0  # typed so once in a billion words
# The lowest places for the best matches of a kind, if they have the least score. What was typed rightly is
# first (下 for した, and only then する), "same" shows さめ, and homophones do not bury a guess.
_IN_SIGHT = [
    ({"exact"}, [0], float("-inf")),
    ({"meaning"}, [2], WHOLE + 3),
    ({"sound"}, [3], WHOLE + 3),
    (_GUESSES, [7, 8, 9], _FAR_FETCHED),
]


def has_whole_word(found: Iterable[Match]) -> bool:
    return any(match.kind in _WHOLE_WORDS for match in found)


def ranked(found: Iterable[Match]) -> list[Match]:
    """One match an entry, best first."""
    by_score = sorted(found, key=lambda match: -match.score)
    if has_whole_word(by_score):
        by_score = [match for match in by_score if match.kind not in _GUESSES or match.score >= _FAR_FETCHED]
    best: dict[int, Match] = {}
    for match in by_score:
        # An exact match is explained as one, even if the entry scores higher in another way.
        if best.setdefault(match.entry, match).kind != "exact" and match.kind == "exact":
            best[match.entry] = match
    order = list(best.values())
    for kinds, places, least in _IN_SIGHT:
        deserving = [match for match in order if match.kind in kinds and match.score >= least]
        for place, match in zip(places, deserving, strict=False):
            if order.index(match) > place:
                order.remove(match)
                order.insert(place, match)
    return order
