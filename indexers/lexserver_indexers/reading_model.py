"""Estimate P(reading | kanji) from a kanji's own readings, their slips, and the kanji that it resembles."""

from collections import defaultdict
from collections.abc import Iterator

from lexserver.kanji.graph import look_alikes
from lexserver.kanji.shapes import shapes
from lexserver.words.alignment import Use
from lexserver.words.readings import Reading
from lexserver.words.sounds import CHANCES, slips

# People who guess try a kanji's rarer readings more often than the dictionary has them.
FLATTENING = 0.7
ATTESTED = 0.4  # the weight below which a reading is only a possible sound change
# A kanji that nobody knows has half its readings borrowed; at this weight of words, a quarter.
MOST_BORROWED, HALF_KNOWN = 0.5, 200
LOOK_ALIKES, LEAST_LIKENESS = 8, 0.02
LEAST_LENT = 0.08  # a reading that is rarer than this for its own kanji does not come to mind
LEAST_KEPT = 2e-4


class ReadingModel:
    def __init__(self, uses: dict[str, list[Use]]) -> None:
        self._own = {piece: _own_readings(each) for piece, each in uses.items()}
        self._familiarity = {
            piece: (sum(use.weight for use in each) / HALF_KNOWN) ** FLATTENING
            for piece, each in uses.items()
        }
        self._parts = {kanji: _large_parts(kanji) for kanji in shapes().kanji if kanji in uses}
        families = defaultdict(list)
        for kanji, parts in self._parts.items():
            for part in {kanji, *parts}:
                families[part].append(kanji)
        self._sounds = {
            part: self._sounds_of(part, family) for part, family in families.items() if family[1:]
        }

    def distribution(self, piece: str) -> list[Reading]:
        """Likeliest first. Short of 1 by the readings that are too unlikely to keep."""
        own = self._own[piece]
        lent = [*self._from_look_alikes(piece), *self._from_parts(piece)]
        # With no close likeness there is less to borrow.
        evidence = sum(reading.probability for reading in lent)
        borrowed = MOST_BORROWED / (1 + self._familiarity[piece] ** 1.5) * min(evidence, 1)
        ways = [(reading.probability * borrowed / evidence, reading) for reading in lent]
        for reading in own:
            share = reading.probability * (1 - borrowed)
            slipped = {} if reading.slip else slips(reading.kana)
            ways.append((share * (1 - sum(CHANCES[slip] for slip in slipped.values())), reading))
            for kana, slip in slipped.items():
                if (chance := share * CHANCES[slip]) > LEAST_KEPT:
                    ways.append((chance, Reading(kana, 0, reading.kind, reading.base, slip, "", "")))
        totals: dict[str, float] = defaultdict(float)
        origins: dict[str, Reading] = {}
        for chance, reading in sorted(ways, reverse=True):
            totals[reading.kana] += chance
            origins.setdefault(reading.kana, reading)
        origins |= {reading.kana: reading for reading in own}  # a real reading is never called borrowed
        kept = sorted((kana for kana in totals if totals[kana] > LEAST_KEPT), key=lambda kana: -totals[kana])
        return [Reading(kana, round(totals[kana], 6), *origins[kana][2:]) for kana in kept]

    def _lendable(self, kanji: str) -> list[Reading]:
        return [each for each in self._own.get(kanji, ()) if each.probability > LEAST_LENT and not each.slip]

    def fame(self, kanji: str) -> float:
        """From 0 to 1: how likely it is to be known."""
        familiarity = self._familiarity.get(kanji, 0)
        return familiarity / (1 + familiarity)

    def _pull(self, lender: str, kanji: str) -> float:
        """Readings pass from the better known kanji to the less."""
        familiarity = self._familiarity.get(lender, 0)
        return familiarity / (familiarity + self._familiarity[kanji])

    def _from_look_alikes(self, kanji: str) -> Iterator[Reading]:
        for other, likeness in look_alikes(kanji, LOOK_ALIKES):
            if likeness < LEAST_LIKENESS:
                return
            weight = likeness * self._pull(other, kanji)
            for kana, probability, kind, base, *_ in self._lendable(other):
                yield Reading(kana, probability * weight, kind, base, "", other, "")

    def _from_parts(self, kanji: str) -> Iterator[Reading]:
        for part, size in self._parts.get(kanji, {}).items():
            for reading in self._sounds.get(part, ()):
                if reading.lender != kanji:
                    weight = size**2 * self._pull(reading.lender, kanji)
                    yield reading._replace(probability=reading.probability * weight)

    def _sounds_of(self, part: str, family: list[str]) -> list[Reading]:
        """The on readings that a component suggests. A mere radical's kanji agree on none."""
        votes: dict[str, list[tuple[float, str]]] = defaultdict(list)
        for kanji in family:
            say = self.fame(kanji) + (kanji == part) * sum(map(self.fame, family)) / 4
            on = [reading for reading in self._lendable(kanji) if reading.kind == "on"]
            for reading in on:
                votes[reading.kana].append(
                    (say * reading.probability / sum(each.probability for each in on), kanji)
                )
        total = sum(vote for each in votes.values() for vote, _ in each)
        shares = {kana: sum(vote for vote, _ in each) / total for kana, each in votes.items()}
        return [
            Reading(kana, share, "on", kana, "", max(votes[kana])[1], part)
            for kana, share in shares.items()
            if share > LEAST_LENT
        ]


def _own_readings(uses: list[Use]) -> list[Reading]:
    attested = [use for use in uses if use.weight > ATTESTED] or uses[:1]
    total = sum(use.weight**FLATTENING for use in attested)
    return [
        Reading(use.kana, use.weight**FLATTENING / total, use.kind, use.base, _change(use), "", "")
        for use in attested
    ]


def _change(use: Use) -> str:
    if use.kana[0] != use.base[0]:
        return "voiced"
    return "doubled" if use.kana.endswith("っ") and "っ" not in use.base else ""


def _large_parts(kanji: str) -> dict[str, float]:
    """The components that could give the kanji its sound, each with its share of the strokes."""
    strokes = int(shapes().stroke_counts[shapes().index[kanji]])
    large = [
        part
        for part in shapes().components(kanji)
        if 1 / 3 <= len(part.strokes) / strokes < 1 and shapes().is_candidate(part.name)
    ]
    # 台 gives 冶 a sound; the 口 inside it does not.
    outermost = (part for part in large if not any(set(part.strokes) < set(other.strokes) for other in large))
    return {part.name: len(part.strokes) / strokes for part in outermost}
