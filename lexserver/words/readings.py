"""P(reading | kanji): how a kanji is read by someone who does not know the word, and why."""

from functools import lru_cache
from typing import NamedTuple

from msgspec.json import Decoder

from lexserver.cache import ReadOnlyDatabase, once
from lexserver.text.japanese.script import has_kanji, hiragana
from lexserver.words.alignment import key_of, uses
from lexserver.words.reading_artefacts import MISREADINGS
from lexserver.words.sounds import WORDING, slips

FILE = "misreadings.sqlite"


class Reading(NamedTuple):
    """A reading of a kanji, right or wrong, with the likeliest of the ways to arrive at it."""

    kana: str  # in hiragana
    probability: float
    kind: str  # of `base`: "on", "kun" or "special"
    base: str  # the listed reading that it comes from, with a dot before any okurigana: はな.す
    slip: str  # how it differs in sound from `base`, as named in data/japanese/sound-slips.tsv, or ""
    lender: str  # the kanji whose reading it really is, or "" for the kanji's own
    part: str  # the component that both have, if that and not the whole shape is the likeness, or ""


_decode = Decoder(tuple[Reading, ...]).decode


@lru_cache(maxsize=512)
def reading_distribution(kanji: str) -> tuple[Reading, ...]:
    """Likeliest first, each kana once, summing to 1. Empty for a character with no known reading.

    A pair that is read as a whole, such as 今日, has a distribution too.
    """
    if not uses(key := key_of(kanji)):
        return ()
    (stored,) = database().execute("SELECT readings FROM pieces WHERE piece = ?", (key,)).fetchone()
    return _decode(stored)


def explain_reading(piece: str, kana: str, right: str = "") -> str:
    """Why someone might read `piece` as `kana`, as a short sentence without its full stop.

    `right` is how the piece is read in the word at hand, if there is one.
    """
    kana, right = hiragana(kana), hiragana(right)
    if kana == right:
        return f"{piece} is read {right} here"
    reading = next((each for each in reading_distribution(piece) if each.kana == kana), None)
    is_listed = reading is not None and not reading.slip and not reading.lender
    if (slip := slips(right).get(kana)) and not (is_listed and _is_another(piece, kana, right)):
        subject = f"{piece} is {right} here" if has_kanji(piece) else f"it is {right} here"
        return f"{subject}; {kana} is that {WORDING[slip]}"
    if reading is None:
        return f"{piece} is {right} here, not {kana}" if right else f"{piece} is not read {kana}"
    if reading.lender:
        return _borrowed(piece, reading)
    name = f"{'an' if reading.kind == 'on' else 'a'} {reading.kind} reading of {piece}"
    stem, _, ending = reading.base.partition(".")
    if reading.slip:
        kin = (use.kana for use in uses(key_of(piece)) if use.base == reading.base)
        plain = next((each for each in kin if slips(each).get(kana) == reading.slip), stem)
        source = f"{kana} is {plain}, {name}, {WORDING[reading.slip]}"
    else:
        source = f"{kana} is {name}" + (f", as in {piece}{ending}" if ending else "")
    return f"{source}, but here it is {right}" if right else source


def _is_another(piece: str, kana: str, right: str) -> bool:
    """Whether two readings differ by more than a sound change, as たい and だい do for 大."""
    bases = {use.kana: use.base for use in uses(key_of(piece))}
    return bases.get(kana) != bases.get(right)


def _borrowed(piece: str, reading: Reading) -> str:
    if not reading.part:
        likeness = f"looks like {reading.lender}"
    elif reading.part == reading.lender:
        likeness = f"contains {reading.lender}"
    else:
        likeness = f"shares {reading.part} with {reading.lender}"
    return f"{piece} {likeness}, which is read {reading.kana}"


@once
def database() -> ReadOnlyDatabase:
    return ReadOnlyDatabase(MISREADINGS.folder() / FILE)
