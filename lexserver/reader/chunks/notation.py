"""From a pattern as a dictionary writes it, "give (sth) up", to the sequences of words that can match."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from lexserver.reader.chunks import rules
from lexserver.reader.chunks.rules import ARTICLES, AUXILIARIES, PARTICLES, PREPOSITIONS
from lexserver.text.english.lists import FUNCTION_WORDS
from lexserver.text.english.tokeniser import split_piece
from lexserver.text.english.wordnet import word_classes
from lexserver.text.english.words import POSSESSIVE

LONGEST = 12  # words in a chunk
OBJECT, ANYTHING = "sth", "_"

_SPELLED_OUT = {"n't": "not", "nt": "not", "an": "a", "ca": "can", "wo": "will", "'ll": "will"}
_CONTRACTED = {"'m": "be", "'re": "be", "'ve": "have", "am": "be", "is": "be", "are": "be"}
_ITEM = re.compile(r"\([^)]*\)|[^\s()]+")


class Variation(IntEnum):
    """How a sequence departs from the dictionary's wording."""

    NONE = 0
    NO_BE = 1  # "supposed to"
    NO_ARTICLE = 2  # "made two decisions"
    PASSIVE = 3  # "care was taken"


class Step(NamedTuple):
    joint: str  # what may come before the word: a row of joints.tsv
    word: str
    inflects: bool


class Wording(NamedTuple):
    """One reading of a pattern, with its alternatives and optional words settled."""

    chunk: str
    steps: tuple[Step, ...]
    takes_object: bool  # it ends in a slot

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(step.word for step in self.steps)


def plain_word(form: str) -> str:
    """A form as patterns spell it."""
    word = form.lower()
    return _SPELLED_OUT.get(word, word)


def wordings(pattern: str, kind: str) -> Iterator[Wording]:
    for chosen in product(*map(_choices, _ITEM.findall(pattern))):
        items = " ".join(chosen).split()
        steps = _steps(items, kind)
        if 2 <= len(steps) <= LONGEST:
            chunk = " ".join(item for item in items if item not in (OBJECT, ANYTHING))
            yield Wording(re.sub(r"\b(sb|sth)'s", "someone's", chunk), steps, items[-1] == OBJECT)


def variations(steps: tuple[Step, ...], kind: str) -> Iterator[tuple[Variation, tuple[Step, ...]]]:
    yield Variation.NONE, steps
    verb, *rest = steps
    # Without its verb, "be a joke" is any joke.
    if verb.word == "be" and len(rest) > 1 + (rest[0].word in ARTICLES) and kind != "formula":
        yield Variation.NO_BE, tuple(rest)
    if verb.word in ARTICLES and len(rest) > 1 and kind == "idiom" and rest[-1].word not in PREPOSITIONS:
        yield Variation.NO_ARTICLE, tuple(rest)
    if kind not in ("light-verb", "idiom", "collocation") or verb.word == "be" or not is_verb(verb.word):
        return
    has_article = rest[0].word in ARTICLES and len(rest) > 1
    noun, *tail = rest[has_article:]
    if not _is_noun(noun.word) or any(step.word not in PREPOSITIONS for step in tail):
        return
    if kind != "idiom" and noun.joint != "possessor":
        yield Variation.NO_ARTICLE, (verb, noun._replace(joint="determiner"), *tail)
    yield Variation.PASSIVE, (noun, verb._replace(joint="passive"), *tail)


def is_verb(word: str) -> bool:
    return word in AUXILIARIES or (word not in FUNCTION_WORDS and word in word_classes()["VERB"].senses)


def _is_noun(word: str) -> bool:
    nouns = word_classes()["NOUN"].senses
    return word not in FUNCTION_WORDS and (word in nouns or word.removesuffix("s") in nouns)


def _choices(item: str) -> list[str]:
    words = dict.fromkeys(OBJECT if word in ("sb", "sth") else word for word in item.strip("()").split("/"))
    # A slot may be empty in any case, as in a passive.
    return [*words, ""] if item.startswith("(") and list(words) != [OBJECT] else list(words)


def _steps(items: list[str], kind: str) -> tuple[Step, ...]:
    words: list[str] = []
    slots: dict[int, str] = {}  # by the place of the word that follows
    for place, item in enumerate(items):
        if item in (OBJECT, ANYTHING):
            slots[len(words)] = "object" if item == OBJECT else "anything"
        elif item not in rules.POSSESSOR_SLOTS:
            words += _words(item)
            if item.endswith(","):
                slots[len(words)] = "comma"
        elif 0 < place < len(items) - 1:
            slots[len(words)] = "possessor"
        else:
            words.append(POSSESSIVE)
    if len(words) < 2:
        return ()
    verbal = kind not in ("compound", "formula") and is_verb(words[0])
    return tuple(
        Step(slots.get(place) or _joint(words, place, kind, verbal), word, _inflects(words, place, kind))
        for place, word in enumerate(words)
    )


@lru_cache(maxsize=2**12)
def _words(item: str) -> list[str]:
    words: list[str] = []
    for form, _, _ in split_piece(item):
        for word in map(plain_word, form.split("-")):
            if word == "'s" and words and words[-1] in rules.SUBJECTS:
                words.append("be")
            elif word == "'" and words:  # "old wives' tale"
                words.append("'s")
            elif word[-1:].isalnum() or (word.endswith(("'", ".")) and len(word) > 1):
                words.append(_CONTRACTED.get(word, word))
    return words


def _joint(words: list[str], place: int, kind: str, verbal: bool) -> str:
    word, before = words[place], words[place - 1]
    if kind == "compound":
        return "comma" if "and" in words[place + 1 :] else "dash"
    if word == "but":  # "last, but not least"
        return "comma"
    if before == "be" or (verbal and word in PREPOSITIONS | PARTICLES):
        return "adverb"
    if len(words) == 4 and words[2] == "and":  # "hook, line and sinker" has no verb
        return "comma"
    if _is_noun(word) and (before in ARTICLES or (verbal and (place == 1 or before in PREPOSITIONS))):
        return "modifier"
    # Long sayings and echoes ("day in, day out") often have a comma, and some sources space their hyphens.
    is_echo = word == before or (word == words[0] and 2 * place == len(words))
    return "comma" if is_echo or (kind in ("idiom", "formula") and len(words) > 3) else "dash"


def _inflects(words: list[str], place: int, kind: str) -> bool:
    """A head may inflect, as in "points of view". Other words may not: "in facts"."""
    if words[place] in AUXILIARIES:
        return True
    if kind == "compound":
        return place == len(words) - 1 or words[place + 1] in PREPOSITIONS
    if kind == "formula" or words[0] in PREPOSITIONS:
        return False
    return place == 0 or kind != "phrase"
