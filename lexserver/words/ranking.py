"""One order for the matches that every way of finding a word has made."""

from collections.abc import Iterable, Iterator

from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import has_kanji
from lexserver.words.entries import named
from lexserver.words.index import WHOLE, Match

_WHOLE_WORDS = {"exact", "sound", "variant", "inflection", "meaning"}
_GUESSES = {"misreading", "misspelling"}
_FAMILIAR = WHOLE + 3  # a whole word that is used once in a million
_WHEN_UNFAMILIAR = {"misreading": WHOLE, "misspelling": WHOLE, "prefix": 1.0}
_FAR_FETCHED = -1.5  # typed so once in thirty billion words
_READ_RIGHTLY = 1.0  # one time in ten
# The lowest places for the best matches of a kind, if they have the least score: "same" shows さめ, and
# homophones do not bury a guess.
_IN_SIGHT = [
    (_GUESSES, [5, 6, 7, 8, 9], _FAR_FETCHED),
    ({"meaning"}, [2], _FAMILIAR),
    ({"sound"}, [3], _FAMILIAR),
]


def has_whole_word(found: Iterable[Match]) -> bool:
    return any(match.kind in _WHOLE_WORDS for match in found)


def ranked(found: Iterable[Match]) -> list[Match]:
    """One match an entry, best first."""
    best: dict[int, Match] = {}
    for match in sorted(_in_context(list(found)), key=lambda match: -match.score):
        # An exact match is explained as one, even if the entry scores higher in another way.
        if best.setdefault(match.entry, match).kind != "exact" and match.kind == "exact":
            best[match.entry] = match
    order = list(best.values())
    for kinds, places, least in _IN_SIGHT:
        deserving = [match for match in order if match.kind in kinds and match.score >= least]
        for place, match in zip(places, deserving, strict=False):
            _lift(order, match, place)
    if exact := [match for match in order if match.kind == "exact"]:
        _lift(order, max(exact, key=lambda match: match.score), 0)  # 下 for した, and only then する
    guess = next((match for match in order if match.kind == "misreading"), None)
    if guess and _gives_way(order[0], guess):
        _lift(order, guess, 0)
    return order


def _in_context(found: list[Match]) -> Iterator[Match]:
    """A text that is no familiar word as it stands is likelier to be mistaken, or unfinished."""
    whole = [match.score for match in found if match.kind in _WHOLE_WORDS]
    is_familiar = max(whole, default=0) >= _FAMILIAR
    for match in found:
        if not (whole and match.kind in _GUESSES and match.score < _FAR_FETCHED):
            bonus = 0 if is_familiar else _WHEN_UNFAMILIAR.get(match.kind, 0)
            yield match._replace(score=match.score + bonus) if bonus else match


def _gives_way(leader: Match, guess: Match) -> bool:
    """Few learners know a rare reading, so it is often a wrong one for a commoner word."""
    entry = jmdict.entry(leader.entry)
    form = named(entry.forms, [leader.form])
    is_hard = has_kanji(entry.headword) and not (form.common if form else entry.common)
    return is_hard and leader.kind not in _GUESSES and guess.score > leader.score - _READ_RIGHTLY


def _lift(order: list[Match], match: Match, place: int) -> None:
    if order.index(match) > place:
        order.remove(match)
        order.insert(place, match)
