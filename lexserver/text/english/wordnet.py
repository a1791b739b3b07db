"""Look-ups in our index of WordNet 3.0. Parts of speech are Universal tags, and lemmas are lower case."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from lexserver.cache import ReadOnlyDatabase, once
from lexserver.text.artefacts import WORDNET

_SENSES = """
SELECT spelling, pos, field, gloss, examples, uses FROM senses JOIN synsets USING (pos, offset)
WHERE {} ORDER BY lemma, pos, rank
"""


class WordClass(NamedTuple):
    """The single words of one part of speech."""

    senses: dict[str, int]
    uses: dict[str, int]  # in the sense-tagged SemCor corpus; absent if none
    capitalised: dict[str, int]  # lemmas that are only ever names
    irregular: dict[str, list[str]]  # from an inflected form to its lemmas


class Sense(NamedTuple):
    spelling: str
    pos: str
    field: str  # such as noun.food
    gloss: str
    examples: list[str]
    uses: int


@once
def word_classes() -> dict[str, WordClass]:
    lexicon = json.loads((WORDNET.folder() / "lexicon.json").read_bytes())
    return {pos: WordClass(**tables) for pos, tables in lexicon.items()}


def sense_count(lemma: str, pos: str) -> int:
    """Function words and words that WordNet lacks have one sense."""
    word_class = word_classes().get(pos)
    return word_class.senses.get(lemma, 1) if word_class else 1


def senses(lemma: str) -> list[Sense]:
    """Within each part of speech, the commonest sense comes first."""
    return list(_senses("lemma = ?", lemma))


def multiword_senses() -> Iterator[Sense]:
    return _senses("lemma LIKE '% %' OR lemma LIKE '%-%'")


def example_sentences() -> Iterator[tuple[str, str]]:
    """Every example, with the field of its sense."""
    for field, examples in _database().execute("SELECT field, examples FROM synsets ORDER BY field, offset"):
        yield from ((field, example) for example in examples.splitlines())


def _senses(condition: str, *parameters: str) -> Iterator[Sense]:
    rows = _database().execute(_SENSES.format(condition), parameters)
    for spelling, pos, field, gloss, examples, uses in rows:
        yield Sense(spelling, pos, field, gloss, examples.splitlines(), uses)


@once
def _database() -> ReadOnlyDatabase:
    return ReadOnlyDatabase(WORDNET.folder() / "wordnet.sqlite")
