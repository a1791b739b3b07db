"""Which kana of a reading belong to which part of a spelling."""

import math
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple

from msgspec import Raw, Struct
from msgspec.json import Decoder, decode

from lexserver.cache import once
from lexserver.text.japanese.script import HIRAGANA, KATAKANA, hiragana
from lexserver.words.reading_artefacts import READINGS

FILE = "uses.json"
LONGEST_WORD = 64  # characters; anything longer stays one piece

Pieces = list[tuple[str, str]]
_State = tuple[float, int, int]  # the cost so far, and the unit and kana at which the last piece began
Costs = Mapping[str, float]  # -ln P(kana | piece)

# A reading that nothing predicts costs more for one kanji than for two. So a neighbour that explains
# one kana, as 明 would in 明日 (あす), does not split a word, while one that explains two does.
_GUESS_COSTS = (12.0, 8.0, 11.0, 14.0, 17.0, 20.0)
_COST_OF_A_KANA = 3.7
_UNEVENNESS = 0.01  # settles ties, by sharing kana evenly among unknown pieces
_MISMATCH_COST = 30.0
_PAIR_COST = 6.0
_KANA_TO_A_CHARACTER = 7
_BEAM = 16
_NEVER_FIRST = "ぁぃぅぇぉゃゅょゎっんー"
_SMALL = "ぁぃぅぇぉゃゅょゎ"

_KANA = f"(?![ヵヶゕゖ])[{HIRAGANA}{KATAKANA}]"
_UNIT = re.compile(
    rf"((?:{_KANA})+)|(\d+(?:[.,．，]\d+)*|[A-Za-zＡ-Ｚａ-ｚ]+)|.[\ufe00-\ufe0f\U000e0100-\U000e01ef]?", re.S
)
_AS_KANJI = dict(zip("0123456789ゕゖ", "零一二三四五六七八九箇箇", strict=True))


class Use(Struct, frozen=True, array_like=True, gc=False):
    """One way in which the dictionary's words read a kanji."""

    kana: str
    weight: float  # its words, the common ones counting for more
    kind: str  # "on", "kun" or "special"
    base: str  # as KANJIDIC lists it, before any sound change: はな.す for ばなし


_decode_uses = Decoder(list[Use]).decode


class _Unit(NamedTuple):
    text: str
    key: str  # what it is read as: the kanji that 々 repeats, 三 for 3
    kind: str  # "kana", "kanji", "run" (of digits or letters) or "mark"


def align(spelling: str, reading: str) -> Pieces:
    """Pieces of the spelling with their kana: 食べ物 is 食 た, べ べ, 物 もの.

    The pieces always join up to the spelling and the reading as they were given. Kanji that are read as
    a whole, such as 今日, stay together, as does a pair that cannot be matched at all.
    """
    return list(_aligned(spelling, reading)) if len(spelling) <= LONGEST_WORD else [(spelling, reading)]


@lru_cache(maxsize=2**12)
def _aligned(spelling: str, reading: str) -> Pieces:
    return known_pieces(spelling, reading, _costs) or guessed_pieces(spelling, reading, _costs)


@lru_cache(maxsize=2**11)
def uses(piece: str) -> list[Use]:
    """How a kanji, or a pair that is read as a whole, is read in the dictionary; commonest first."""
    return _decode_uses(_stored()[piece]) if piece in _stored() else []


def every_use() -> dict[str, list[Use]]:
    return {piece: _decode_uses(stored) for piece, stored in _stored().items()}


def costs_of(piece: str, weights: Mapping[str, float]) -> Costs:
    total = sum(weights.values())
    extra = _PAIR_COST if len(piece) > 1 else 0
    return {kana: extra + math.log(total / weight) for kana, weight in weights.items()}


def known_pieces(spelling: str, reading: str, costs: Callable[[str], Costs]) -> Pieces | None:
    """The likeliest alignment that uses only known readings."""
    return _cheapest(_units(spelling), reading, costs, guessing=False)


def guessed_pieces(spelling: str, reading: str, costs: Callable[[str], Costs]) -> Pieces:
    """The likeliest alignment when any kanji may have any reading."""
    found = _cheapest(_units(spelling), reading, costs, guessing=True)
    return found or ([(spelling, reading)] if spelling or reading else [])


def _cheapest(
    units: list[_Unit], reading: str, costs: Callable[[str], Costs], *, guessing: bool
) -> Pieces | None:
    """Viterbi over (units used, kana used)."""
    if len(reading) > 4 * LONGEST_WORD:
        return None
    sounds = hiragana(reading)
    reached: list[dict[int, _State]] = [{0: (0, 0, 0)}, *({} for _ in units)]
    for place, unit in enumerate(units):
        for start, (so_far, _, _) in _most_promising(reached[place]):
            steps = _known_steps(units, place, sounds, start, costs)
            if guessing or unit.kind == "run":
                steps += _guessed_steps(units, place, sounds, start)
            for after, end, cost in steps:
                if end not in reached[after] or so_far + cost < reached[after][end][0]:
                    reached[after][end] = (so_far + cost, place, start)
    after, end = len(units), len(sounds)
    if end not in reached[after]:
        return None
    pieces = []
    while after:
        _, place, start = reached[after][end]
        pieces.append(("".join([unit.text for unit in units[place:after]]), reading[start:end]))
        after, end = place, start
    return pieces[::-1]


def _most_promising(states: dict[int, _State]) -> Iterable[tuple[int, _State]]:
    if len(states) <= _BEAM:
        return states.items()
    return sorted(states.items(), key=lambda each: each[1][0] - _COST_OF_A_KANA * each[0])[:_BEAM]


def _known_steps(
    units: list[_Unit], place: int, sounds: str, start: int, costs: Callable[[str], Costs]
) -> list[tuple[int, int, float]]:
    _, key, kind = units[place]
    steps = [(place + 1, start + len(key), 0.0)] if sounds.startswith(key, start) else []
    if kind == "kana":
        return steps
    if kind == "mark":
        steps.append((place + 1, start, 1.0))
    for after in range(place + 1, min(place + 2, len(units)) + 1):
        if known := costs(key if after == place + 1 else key + units[place + 1].key):
            for end in range(start + 1, min(start + _KANA_TO_A_CHARACTER, len(sounds)) + 1):
                if (cost := known.get(sounds[start:end])) is not None:
                    steps.append((after, end, cost))
    return steps


def _guessed_steps(
    units: list[_Unit], place: int, sounds: str, start: int
) -> Iterator[tuple[int, int, float]]:
    _, key, kind = units[place]
    if kind == "kana":  # old or loose spelling: ゐ for い, ー for う
        if len(heard := sounds[start : start + len(key)]) == len(key):
            yield place + 1, start + len(key), _MISMATCH_COST * sum(map(str.__ne__, key, heard))
        return
    if start == len(sounds) or (start and sounds[start] in _NEVER_FIRST):
        return
    for after, cost in enumerate(_GUESS_COSTS, place + 1):
        if after > len(units) or (after > place + 1 and (units[after - 1].kind == "kana" or kind == "mark")):
            return
        if any(
            unit.kind == "run" for unit in units[place:after]
        ):  # expected to be unknown, and to stand alone
            cost = 6.0 if after == place + 1 else cost + 12
        last = min(start + _KANA_TO_A_CHARACTER * (len(key) + after - place), len(sounds))
        for end in range(start + 1, last + 1):
            if sounds[end - 1] not in _SMALL:
                cost += _COST_OF_A_KANA + _UNEVENNESS * (end - start)
            if after < len(units) or end == len(sounds):
                yield after, end, cost


def _units(spelling: str) -> list[_Unit]:
    units: list[_Unit] = []
    for match in _UNIT.finditer(spelling):
        text = match[0]
        if match[1]:
            units.append(_Unit(text, hiragana(text), "kana"))
        elif match[2]:
            key = unicodedata.normalize("NFKC", text)
            units.append(_Unit(text, _AS_KANJI.get(key, key), "run"))
        elif text == "々" and units:
            units.append(_Unit(text, units[-1].key, "kanji"))
        else:
            units.append(_single(text))
    return units


@lru_cache(maxsize=2**13)
def _single(text: str) -> _Unit:
    key = hiragana(unicodedata.normalize("NFC", text[0]))
    return _Unit(text, _AS_KANJI.get(key, key), "kanji" if key.isalnum() else "mark")


def key_of(piece: str) -> str:
    return "".join(unit.key for unit in _units(piece))


def keys_of(pieces: Pieces) -> list[str]:
    """What each piece is read as: hiragana for katakana, 人 for the 々 of 人々, 三 for 3."""
    units = iter(_units("".join(text for text, _ in pieces)))
    keys = []
    for text, _ in pieces:
        key, length = "", 0
        while length < len(text):
            unit = next(units)
            key, length = key + unit.key, length + len(unit.text)
        keys.append(key)
    return keys


def _costs(piece: str) -> Costs:
    return _known_costs(piece) if piece in _stored() else {}  # as few pairs are


@lru_cache(maxsize=2**12)
def _known_costs(piece: str) -> Costs:
    return costs_of(piece, {use.kana: use.weight for use in uses(piece)})


@once
def _stored() -> dict[str, Raw]:
    """Each piece's uses, left as JSON until they are wanted."""
    return decode((READINGS.folder() / FILE).read_bytes(), type=dict[str, Raw])
