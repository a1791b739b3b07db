"""The words and kanji that tests ask about, and everything that the dictionaries accept for each."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

from lexserver import paths
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.shapes import shapes
from lexserver.practice.syllabus import Subject
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.romaji import to_kana
from lexserver.text.japanese.script import HIRAGANA, KANJI, KATAKANA, has_kanji, hiragana
from lexserver.vocabulary.wording import without_asides
from lexserver.words.alignment import uses

LONGEST_GLOSS, LONGEST_MEANING = 40, 48
RAREST = 2.5  # in Zipf, for a kanji, or for a listed word that JMdict does not call common

_AVOIDED = {
    row["kind"]: set(row["text"].split()) for row in read_table(paths.DATA / "practice" / "avoided.tsv")
}
_MEANINGS = {
    (row["subject"], row["text"], row["reading"]): row["meaning"]
    for row in read_table(paths.DATA / "practice" / "meanings.tsv")
}
_OFFENSIVE = {"vulgar", "derogatory", "sensitive"}
_UNFIT = _OFFENSIVE | {"archaic", "obsolete", "obscure", "slang"}
# Affixes and particles have no meaning to show on their own, so they have no class.
_CLASSES = {
    "verb": "v[15kz].*|vs-.",
    "i-adjective": "adj-ix?",
    "na-adjective": "adj-(na|t)",
    "noun": "n|vs|adj-no",
    "adverb": "adv.*",
    "other": "pn|num|conj|adj-pn",
    "phrase": "int|exp",
}
_JAPANESE = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}]+")
_LEAD_IN = re.compile("^(to be|to|an?|the) ")
_ROMAJI = re.compile("([bcdfghjkmnprstwyz]{0,2}[aiueo]n?)+")
_SPECIES = re.compile(r"[A-Z][a-z]+ [a-z() ]*(us|is|a|um|i|spp\.)\)$")
_NOT_A_MEANING = re.compile(r"radical|\(no\.|counter for|^-|-$|\d ?[AP]M|sign of")

find = cache(jmdict.find)


class Listed(NamedTuple):
    subject: Subject
    level: int
    text: str
    reading: str
    word_class: str
    glosses: tuple[str, ...]  # of the sense that is asked about

    @property
    def gloss(self) -> str:
        return self.glosses[0]

    @property
    def meaning(self) -> str:
        fuller = (", ".join(self.glosses[:count]) for count in (3, 2))
        return next((text for text in fuller if len(text) <= LONGEST_MEANING), self.gloss)

    @property
    def is_legible(self) -> bool:
        """Whether its kanji are at most one level beyond it. Otherwise it is shown with its reading."""
        return all(
            taught().get(one, -1) >= self.level - 1 for one in self.text if has_kanji(one) and one != "々"
        )


@cache
def facts(kanji: str) -> dict[str, Any]:
    return dictionary().facts(kanji)


@cache
def taught() -> dict[str, int]:
    """The jōyō kanji, each with its level."""
    everyday = dictionary().joyo & (dictionary().zipf >= RAREST)
    chosen = (kanji for kanji, kept in zip(shapes().kanji, everyday, strict=True) if kept)
    return {kanji: int((facts(kanji)["jlpt"] or "N1")[1]) for kanji in chosen}


def listed_words() -> Iterator[Listed]:
    for entry in (each for each in jmdict.every_entry() if each.jlpt and _is_fit(each)):
        text = entry.headword
        readings = entry.readings_of(text) if has_kanji(text) else [text]
        meaning = _MEANINGS.get(("word", text, "".join(readings[:1])))
        sense = next(
            (one for one in entry.senses if meaning in list(map(plain, one.glosses))), entry.senses[0]
        )
        word_class = next(
            (name for name, codes in _CLASSES.items() if re.fullmatch(codes, sense.pos[0])), None
        )
        glosses = _showable(_led_by(meaning, sense.glosses))
        if entry.jlpt and word_class and readings and glosses:
            if glosses[1:] and not meaning and _spells_out(glosses[0], readings[0]):
                del glosses[0]
            yield Listed("word", entry.jlpt, text, readings[0], word_class, tuple(glosses))


def listed_kanji() -> Iterator[Listed]:
    """Each is asked by the commonest of its readings that can stand without okurigana."""
    for kanji, level in taught().items():
        whole = {hiragana(reading) for reading in facts(kanji)["on"] + facts(kanji)["kun"]}
        reading = next((use.kana for use in uses(kanji) if use.kana in whole), None)
        glosses = _showable(_led_by(_MEANINGS.get(("kanji", kanji, "")), _living_meanings(kanji)))
        if reading and glosses and facts(kanji)["jlpt"]:
            yield Listed("kanji", level, kanji, reading, "kanji", tuple(glosses))


@cache
def every_reading(text: str) -> frozenset[str]:
    """Of any entry spelt so. A lone kanji may also be read by a stem, in a name, or as in any word."""
    found = {hiragana(form.text) for entry in find(text) for form in entry.readings}
    if has_kanji(text[0]) and not has_kanji(text[1:]):
        for reading in _kanjidic_readings()[text[0]]:
            stem, _, ending = hiragana(reading).replace("-", "").partition(".")
            found |= {stem + ending, stem + text[1:]} if len(text) == 1 else {stem + ending}
    return frozenset(found | {use.kana for use in uses(text) if len(text) == 1})


def every_spelling(reading: str) -> set[str]:
    return {form.text for entry in find(reading) for form in entry.spellings}


@cache
def plain(gloss: str) -> str:
    return _LEAD_IN.sub("", without_asides(gloss).lower().strip(" .!?")) or gloss


@cache
def every_gloss(text: str) -> frozenset[str]:
    """Of any sense of any entry that is written so, made plain."""
    found = {gloss for entry in find(text) for sense in entry.senses for gloss in sense.glosses}
    return frozenset(map(plain, found.union(facts(text)["meanings"] if len(text) == 1 else ())))


def offensive_words() -> set[str]:
    """A reading that is also an ordinary word's is innocent."""
    marked = (
        entry
        for entry in jmdict.every_entry()
        if any(_OFFENSIVE.intersection(each.notes) for each in entry.senses)
    )
    forms = {hiragana(form.text) for entry in filter(_offends, marked) for form in entry.forms}
    return _AVOIDED["japanese"] | {
        form for form in forms if not any(entry.jlpt and not _offends(entry) for entry in find(form))
    }


@cache
def kanjidic() -> sqlite3.Connection:
    source = paths.dependency("jamdict_data") / "jamdict.db"
    return sqlite3.connect(f"{source.as_uri()}?immutable=1", uri=True)


def _is_fit(entry: jmdict.Entry) -> bool:
    text = entry.headword
    if text in _AVOIDED["japanese"]:
        return False
    is_current = _UNFIT.isdisjoint(entry.senses[0].notes) and (entry.common or entry.zipf >= RAREST)
    return is_current and _JAPANESE.fullmatch(text) is not None


def _led_by(meaning: str | None, glosses: Sequence[str]) -> list[str]:
    return [] if meaning == "" else sorted(glosses, key=lambda gloss: plain(gloss) != meaning)


def _living_meanings(kanji: str) -> list[str]:
    """Those that its common words bear out come first: 旬 is "season" before it is "decameron"."""
    common = " ".join(word["meaning"] for word in facts(kanji)["words"] if word["common"])
    borne_out = set(re.findall("[a-z]+", common.lower()))
    meanings = (one for one in facts(kanji)["meanings"] if not _NOT_A_MEANING.search(one))
    return sorted(meanings, key=lambda meaning: borne_out.isdisjoint(meaning.lower().split()[:1]))


def _spells_out(gloss: str, reading: str) -> bool:
    """As "uchiwa" does うちわ, which tells nobody what it is."""
    return _ROMAJI.fullmatch(gloss) is not None and reading in to_kana(gloss)


def _offends(entry: jmdict.Entry) -> bool:
    return not _OFFENSIVE.isdisjoint(entry.senses[0].notes) or _is_coarse(entry.senses[0].glosses[0])


def _is_coarse(gloss: str) -> bool:
    return not _AVOIDED["english"].isdisjoint(re.findall("[a-z]+", gloss.lower()))


def _showable(glosses: Sequence[str]) -> list[str]:
    if not glosses or _is_coarse(glosses[0]):
        return []
    short = (
        without_asides(gloss) if len(gloss) > LONGEST_GLOSS or _SPECIES.search(gloss) else gloss
        for gloss in glosses
    )
    return [
        gloss
        for gloss in dict.fromkeys(short)
        if 0 < len(gloss) <= LONGEST_GLOSS and not _JAPANESE.search(gloss) and not _is_coarse(gloss)
    ]


@cache
def _kanjidic_readings() -> dict[str, list[str]]:
    query = """
        SELECT literal, value FROM reading
        JOIN rm_group ON rm_group.ID = gid JOIN character ON character.ID = cid
        WHERE r_type IN ('ja_on', 'ja_kun')
        UNION ALL SELECT literal, value FROM nanori JOIN character ON character.ID = cid
    """
    readings = defaultdict(list)
    for kanji, reading in kanjidic().execute(query):
        readings[kanji].append(reading)
    return readings
