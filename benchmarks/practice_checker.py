"""Judges a question from JMdict and KANJIDIC2 as published, with none of the code that made it."""

import difflib
import re
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache

from rapidfuzz.distance import Levenshtein

from lexserver import paths

KANJI = re.compile("[々㐀-鿿]")
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_KANJI_FACTS = """
    SELECT literal, value FROM {}
    JOIN rm_group ON rm_group.ID = gid JOIN character ON character.ID = cid WHERE {}
"""

Strategy = Callable[[Sequence[str]], list[float]]  # a score for each option; the highest is picked


@cache
def bare(gloss: str) -> str:
    for _ in range(2):
        gloss = re.sub(r" *\([^()]*\)", "", gloss)
    return re.sub("^(to|an?|the) ", "", gloss.strip().lower())


class Checker:
    def __init__(self) -> None:
        source = paths.dependency("jamdict_data") / "jamdict.db"
        self._database = sqlite3.connect(f"{source.as_uri()}?immutable=1", uri=True)
        self.entries = self._grouped("SELECT text, idseq FROM Kanji UNION SELECT text, idseq FROM Kana")
        self.kana = self._grouped("SELECT idseq, text FROM Kana")
        self.senses = self._grouped("SELECT idseq, text FROM SenseGloss JOIN Sense ON Sense.ID = sid")
        self.listed = self._grouped(_KANJI_FACTS.format("reading", "r_type IN ('ja_on', 'ja_kun')"))
        self.meanings = self._grouped(_KANJI_FACTS.format("meaning", "m_lang IN ('', 'en')"))
        self.ranks = dict(self._database.execute("SELECT literal, CAST(freq AS INT) FROM character"))
        self.strokes = dict(self._database.execute("SELECT literal, stroke_count FROM character"))

    def readings(self, text: str) -> set[str]:
        found = {kana for entry in self.entries[text] for kana in self.kana[entry]}
        for listed in self.listed[text]:
            found |= {listed.strip("-").replace(".", ""), listed.strip("-").partition(".")[0]}
        return {kana.translate(_HIRAGANA) for kana in found}

    def glosses(self, text: str) -> set[str]:
        found = [gloss for entry in self.entries[text] for gloss in self.senses[entry]]
        return set(map(bare, found + self.meanings[text]))

    def right(self, question: dict) -> list[int]:
        """Every option that a dictionary would accept."""
        item, kind = question["item"], question["type"]
        accepts = {
            "reading": lambda option: option.translate(_HIRAGANA) in self.readings(item),
            "form": lambda option: item.translate(_HIRAGANA) in self.readings(option),
            "meaning": lambda option: bare(option) in self.glosses(item),
        }[kind]
        return [at for at, option in enumerate(question["options"]) if accepts(option)]

    def faults(self, question: dict) -> Iterator[str]:
        options, right = question["options"], self.right(question)
        if len(right) != 1:
            yield "a second right answer" if right else "no right answer"
            return
        answer = options[right[0]]
        if len(set(map(bare, options))) != 6:
            yield "equal options"
        if answer in question["prompt"]:
            yield "the answer in the prompt"
        if question["type"] == "form":
            if any(self.glosses(option) & self.glosses(answer) for option in options if option != answer):
                yield "a synonym's form"
            if len({KANJI.sub("_", option) for option in options}) > 1:
                yield "telling kana"
        if question["type"] == "reading":
            frame = ".+".join(KANJI.split(question["item"].translate(_HIRAGANA)))
            frame = re.sub(r"(\.\+)+", ".+", frame)
            if not all(re.fullmatch(frame, option.translate(_HIRAGANA)) for option in options):
                yield "telling kana"

    def strategies(self) -> dict[str, Strategy]:
        """Ways to answer without reading the question."""
        likenesses = {
            "edit distance": lambda one, other: -Levenshtein.distance(one, other),
            "matching blocks": lambda one, other: difflib.SequenceMatcher(None, one, other).ratio(),
            "shared letters": lambda one, other: len(set(one) & set(other)) / len(set(one) | set(other)),
            "shared pairs": lambda one, other: (_pairs(one) & _pairs(other)).total(),
            "same places": lambda one, other: sum(map(str.__eq__, one, other)),
        }
        scores: dict[str, Strategy] = {
            f"like the others, {name}": typical(one) for name, one in likenesses.items()
        }
        scores |= {
            "long": _each(len),
            "near the mean length": lambda options: [
                -abs(6 * len(one) - sum(map(len, options))) for one in options
            ],
            "common kanji": _each(
                lambda option: -sum(self.ranks.get(one) or 3000 for one in KANJI.findall(option))
            ),
            "strokes": _each(lambda option: sum(self.strokes.get(one, 0) for one in option)),
        }
        return (
            {f"most {name}": score for name, score in scores.items()}
            | {f"least {name}": _reversed(score) for name, score in scores.items()}
            | {f"position {at + 1}": lambda _, at=at: [at == place for place in range(6)] for at in range(6)}
        )

    def real_word(self, options: Sequence[str]) -> list[float]:
        """Not blind: it takes a dictionary."""
        return [bool(self.entries[option]) for option in options]

    def _grouped(self, query: str) -> dict:
        groups = defaultdict(list)
        for key, value in self._database.execute(query):
            groups[key].append(value)
        return groups


def success(strategy: Strategy, options: Sequence[str], answer: int) -> float:
    """Ties are broken at random."""
    scores = strategy(options)
    best = [at for at, score in enumerate(scores) if score >= max(scores) - 1e-9]
    return (answer in best) / len(best)


def _pairs(text: str) -> Counter[str]:
    return Counter(map(str.__add__, f"^{text}", f"{text}$"))


def typical(likeness: Callable[[str, str], float]) -> Strategy:
    def score(options: Sequence[str]) -> list[float]:
        return [sum(likeness(one, other) for other in options if other != one) for one in options]

    remembered = cache(score)
    return lambda options: remembered(tuple(options))


def _each(measure: Callable[[str], float]) -> Strategy:
    return lambda options: list(map(measure, options))


def _reversed(strategy: Strategy) -> Strategy:
    return lambda options: [-score for score in strategy(options)]
