"""JMdict reversed: for each English word or phrase, the everyday Japanese words that mean it."""

import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path

import wordfreq

from lexserver import paths
from lexserver.progress import Progress
from lexserver.text.english.wordnet import word_classes
from lexserver.text.japanese.script import INFLECTING_ENDS
from lexserver.vocabulary.glosses import save_glosses, written_glosses
from lexserver.vocabulary.wording import headword, without_asides

# What a translation loses, in units of a tenfold drop in frequency.
LATER_SENSE = 0.9
LATER_GLOSS = 0.6  # for each doubling of its place in the sense's list
QUALIFIED = 0.7  # "bank (of a river)"
LOANWORD = 0.7  # リラクタント explains nothing
UNMARKED = 1.0  # not among JMdict's common words
DERIVED = 0.3  # JMdict explains 確認する only by its noun, "confirmation"
CLOSE = 0.8  # a second translation is shown if it is this near the first
FAMILIAR = 4.7  # beyond this Zipf frequency, a word is no plainer, only vaguer

_UNFIT = (
    "archaism",
    "obsolete term",
    "obscure term",
    "rare",
    "vulgar expression or word",
    "derogatory",
    "sensitive",
    "Internet slang",
    "dated term",
    "slang",
)
_CLASSES = (
    ("adjectiv", "ADJ"),
    ("genitive", "ADJ"),
    ("prenominally", "ADJ"),
    ("'taru'", "ADJ"),
    ("adverb (", "ADV"),
    ("adverb taking", "ADV"),
    ("adverbial noun", "ADV"),
    ("noun (common)", "NOUN"),
    ("pronoun", "PRON"),
    ("conjunction", "SCONJ"),
    ("interjection", "INTJ"),
)
_TERM = re.compile(r"[a-z][a-z'-]*(?: [a-z'-]+){0,5}")
_NOUN_ENDINGS = (
    *(("ation", ending) for ending in ("ate", "e", "")),
    *((suffix, ending) for suffix in ("ion", "ing", "ment", "ance", "al") for ending in ("e", "")),
    ("ication", "y"),
    ("ption", "e"),
    ("sion", "de"),
    ("", ""),
)
_KATAKANA = re.compile("[ァ-ヿ]+")
_SPELLINGS = "SELECT idseq, text, ID IN (SELECT kid FROM {}) FROM {} ORDER BY ID DESC"
_SENSES = "SELECT ID, idseq, (SELECT group_concat(text, '|') FROM pos WHERE sid = ID) FROM Sense ORDER BY ID"


def build(folder: Path, progress: Progress) -> None:
    source = paths.dependency("jamdict_data") / "jamdict.db"
    candidates: dict[tuple[str, str], list[tuple[float, str]]] = defaultdict(list)
    with closing(sqlite3.connect(f"{source.as_uri()}?immutable=1", uri=True)) as jmdict:
        senses = dict(_senses(jmdict))
        progress("Reversing JMdict", 0.5)
        previous, place = None, 0
        for sense, gloss in jmdict.execute("SELECT sid, text FROM SenseGloss ORDER BY rowid"):
            previous, place = sense, place + 1 if sense == previous else 1
            if sense not in senses or not _TERM.fullmatch(term := without_asides(gloss)):
                continue
            word, score, tags = senses[sense]
            score -= LATER_GLOSS * math.log2(place) + QUALIFIED * (term != gloss)
            classes = _classes(tags)
            if term.startswith("to ") and "ADV" not in classes:
                term, classes = term[3:], ("VERB",)
            if " " in term:
                candidates[headword(term), ""].append((score, word))
                continue
            for pos in classes:
                candidates[term, pos].append((score, word))
            if "suru" in tags and "NOUN" in classes and (verb := _verb_of(term)):
                candidates[verb, "VERB"].append((score - DERIVED, f"{word}する"))
    glosses = {key: _best(found) for key, found in candidates.items()}
    glosses |= written_glosses("japanese")
    save_glosses(folder, ((term, pos, gloss) for (term, pos), gloss in glosses.items()))


def _senses(jmdict: sqlite3.Connection) -> Iterator[tuple[int, tuple[str, float, str]]]:
    """Each sense that is fit to show, with its usual spelling, its score and its parts of speech."""
    frequencies = wordfreq.get_frequency_dict("ja")
    # Read backwards, so that each entry is left with its first spelling.
    kanji, kana = (
        {entry: (text, common) for entry, text, common in jmdict.execute(_SPELLINGS.format(*tables))}
        for tables in (("KJP", "Kanji"), ("KNP", "Kana"))
    )
    notes = jmdict.execute("SELECT sid, text FROM misc").fetchall()
    unfit = {sense for sense, note in notes if note in _UNFIT or "language" in note}
    in_kana = {sense for sense, note in notes if "kana alone" in note}
    specialist = {sense for (sense,) in jmdict.execute("SELECT sid FROM field UNION SELECT sid FROM dialect")}
    previous, place = None, 0
    for sense, entry, tags in jmdict.execute(_SENSES):
        previous, place = entry, place + 1 if entry == previous else 0
        if sense in unfit:
            continue
        word, common = kana[entry] if sense in in_kana else kanji.get(entry) or kana[entry]
        # wordfreq counts a verb's or an adjective's forms apart, and cuts 生物学 into 生物 and 学.
        zipf = math.log10(frequencies.get(word, 1e-7)) + 9 + 0.4 * word.endswith(INFLECTING_ENDS)
        # A rare word often shares its spelling with a frequent one, and a common phrase is not counted.
        score = min(max(zipf, 3.6), FAMILIAR) if common else min(zipf, 3.5) - UNMARKED
        score -= LATER_SENSE * math.sqrt(place) + QUALIFIED * (sense in specialist) - zipf / 20
        yield sense, (word, score - LOANWORD * bool(_KATAKANA.fullmatch(word)), tags or "")


@cache
def _classes(tags: str) -> tuple[str, ...]:
    return tuple({pos for mark, pos in _CLASSES if mark in tags})


@cache
def _verb_of(noun: str) -> str | None:
    verbs = (noun.removesuffix(suffix) + ending for suffix, ending in _NOUN_ENDINGS if noun.endswith(suffix))
    return next((verb for verb in verbs if len(verb) > 3 and verb in word_classes()["VERB"].senses), None)


def _best(candidates: list[tuple[float, str]]) -> str:
    (top, first), *others = sorted(candidates, reverse=True)
    second = next((word for score, word in others if score > top - CLOSE and word[0] != first[0]), None)
    return f"{first}、{second}" if second else first
