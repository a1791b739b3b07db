"""Wrong readings: those of a kanji's likely misreadings that could stand in its place in an item."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product
from math import prod

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from lexserver.arrays import Array
from lexserver.practice.syllabus import Slot, is_sayable
from lexserver.text.japanese.script import has_kanji, hiragana
from lexserver.words.alignment import align, uses
from lexserver.words.readings import Reading, reading_distribution
from lexserver.words.sounds import CHANCES, WORDING, slips
from lexserver_indexers.practice_items import Listed, every_reading, taught

IN_COMPOUND, ALONE, PEERS = 5, 10, 7  # wrong pieces kept
SLIPPING = 3
LEAST_WEIGHT = 0.04
SHORTEST_ODDS = 0.002  # a kanji's own reading that is rarer than this is no temptation
HARDER = 0.7  # what a peer keeps of its pull for each level that it is beyond the item

Frame = tuple[str, str, str, bool]


class Readings:
    """Weights are the roots of the misreading model's chances, so that tests do not repeat themselves."""

    def __init__(self, items: Sequence[Listed], likeness: Array) -> None:
        self.weights: dict[str, dict[str, float]] = defaultdict(dict)
        self.reasons: dict[tuple[str, str], tuple[str, str]] = {}
        self._likeness, self._numbers = likeness, {kanji: number for number, kanji in enumerate(taught())}
        frames = defaultdict(list)
        for item in items:
            if framed := _framed(item):
                frames[framed[0]].append((item, *framed[1:]))
        self._peers = {item: peers for group in frames.values() for item, peers in self._find_peers(group)}

    def slots(self, item: Listed) -> tuple[list[Slot], frozenset[str]]:
        """A slot for each piece, and the readings that must not be offered."""
        slots = [Slot(*piece, []) for piece in align(item.text, item.reading)]
        varying = [
            at
            for at, slot in enumerate(slots)
            if has_kanji(slot.kanji) and slot.right == hiragana(slot.right)
        ]
        for at in varying if "々" not in item.text else ():
            self._fill(item, slots, at, ALONE if len(varying) == 1 else IN_COMPOUND)
        return slots, every_reading(item.text)

    def _fill(self, item: Listed, slots: list[Slot], at: int, count: int) -> None:
        kanji, right, wrong = slots[at]
        before, after = ("".join(slot.right for slot in side) for side in (slots[:at], slots[at + 1 :]))
        inflects = at + 1 < len(slots) and not has_kanji(slots[at + 1].kanji)
        taken = every_reading(item.text)

        def is_fair(kana: str) -> bool:
            return (whole := before + kana + after) not in taken and is_sayable(whole)

        weights = dict(_misreadings(kanji, right, inflects, first=at == 0))
        if len(kanji) > 1:
            for kana, weight in _spelt_out(kanji):
                weights[kana] = weight
                self._note(kanji, right, kana, f"{kanji} is read as a whole, not kanji by kanji")
        for peer, lender, kana, weight in self._peers.get(item, ()):
            weights[kana] = max(weights.get(kana, 0), weight)
            self._note(kanji, right, kana, f"{peer.text} is read {peer.reading}", lender)
        wrong.extend(islice(filter(is_fair, sorted(weights, key=lambda kana: -weights[kana])), count))
        # Slips of the right piece alone would all point at it, so the likeliest wrong pieces slip too.
        for source in wrong[:SLIPPING]:
            for kana, slip in islice(_slips(source, _is_on(kanji, right), first=at == 0), 1):
                if kana not in wrong and is_fair(kana):
                    wrong.append(kana)
                    weights[kana] = weights[source] / 2
                    self._note(kanji, right, kana, f"{kana} is {source} {WORDING[slip]}")
        known = self.weights[kanji]
        for kana in wrong:
            known[kana] = max(known.get(kana, LEAST_WEIGHT), weights[kana])
        known[right] = max(known.get(right, LEAST_WEIGHT), _chances(kanji).get(right, 0) ** 0.5)

    def _note(self, kanji: str, right: str, kana: str, reason: str, lender: str = "") -> None:
        """The misreading model explains the readings that it knows."""
        if kana not in _chances(kanji) and kana not in slips(right):
            self.reasons.setdefault((kanji, kana), (reason, lender))

    def _find_peers(
        self, group: list[tuple[Listed, str, str]]
    ) -> Iterator[tuple[Listed, list[tuple[Listed, str, str, float]]]]:
        """Words with the same kana around one kanji: 働く has 動く, so く fits more than the answer."""
        rows, sounds = [self._numbers[kanji] for _, kanji, _ in group], [kana for _, _, kana in group]
        levels = np.array([item.level for item, _, _ in group])
        pulls = (
            self._likeness[np.ix_(rows, rows)]
            + cdist(sounds, sounds, scorer=Levenshtein.normalized_similarity) / 4
        )
        pulls = (pulls.clip(0, 0.5) + 0.1) * HARDER ** np.maximum(levels[:, None] - levels, 0) / 2
        for (item, _, _), row in zip(group, pulls, strict=True):
            taken, nearest = every_reading(item.text), dict[str, int]()
            for at in np.argsort(-row)[: 6 * PEERS].tolist():
                if len(nearest) < PEERS and group[at][0].reading not in taken:
                    nearest.setdefault(sounds[at], at)
            yield item, [(*group[at], float(row[at])) for at in nearest.values()]


def _framed(item: Listed) -> tuple[Frame, str, str] | None:
    """For an item with one kanji: what surrounds it, the kanji, and its kana."""
    kanji = [one for one in item.text if has_kanji(one)]
    if len(kanji) != 1 or kanji[0] not in taught():
        return None
    before, _, after = item.text.partition(kanji[0])
    if not (item.reading.startswith(before) and item.reading.endswith(after)):
        return None
    kana = item.reading[len(before) : len(item.reading) - len(after)]
    return (item.subject, before, after, _is_on(kanji[0], kana)), kanji[0], kana


@cache
def _misreadings(kanji: str, right: str, inflects: bool, first: bool) -> list[tuple[str, float]]:
    is_on = _is_on(kanji, right)

    def fit(reading: Reading) -> float:
        is_stem = "." in reading.base and reading.base.startswith(f"{reading.kana}.")
        if reading.slip or reading.kind == "special" or len(kanji) > 1:
            return 0
        if reading.lender:  # with okurigana, only a real word is believable, and peers give those
            fits = (
                reading.lender in taught()
                and not inflects
                and not is_stem
                and (reading.kind == "on") == is_on
            )
            return 0.6 * fits
        if reading.probability < SHORTEST_ODDS:
            return 0
        if inflects and not is_on:
            return 0.6 * is_stem
        return 0 if "." in reading.base else 1 if reading.kind == "on" or not is_on else 0.5

    found = {
        one.kana: share * one.probability**0.5 for one in reading_distribution(kanji) if (share := fit(one))
    }
    for kana, slip in _slips(right, is_on, first=first):
        found[kana] = max(found.get(kana, 0), 1.3 * CHANCES[slip] ** 0.5)
    return list(found.items())


def _slips(kana: str, is_on: bool, *, first: bool) -> Iterator[tuple[str, str]]:
    """On readings have no voicing inside, and native words seldom start with it or gain a long vowel."""
    unnatural = ("inner-voiced",) if is_on else ("lengthened", "voiced" * first)
    return ((slipped, slip) for slipped, slip in slips(kana).items() if slip not in unnatural)


def _spelt_out(piece: str) -> Iterator[tuple[str, float]]:
    """大人 as だいじん or おおひと."""
    usual = (
        [one for one in reading_distribution(kanji) if not one.lender and not one.slip][:3] for kanji in piece
    )
    for readings in product(*usual):
        agree = len({one.kind for one in readings}) == 1
        yield (
            "".join(one.kana for one in readings),
            prod(one.probability for one in readings) ** 0.5 / (1 if agree else 2),
        )


@cache
def _is_on(kanji: str, kana: str) -> bool:
    return any(use.kana == kana and use.kind == "on" for use in uses(kanji))


@cache
def _chances(kanji: str) -> dict[str, float]:
    return {one.kana: one.probability for one in reading_distribution(kanji)}
