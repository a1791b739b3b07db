"""A short gloss for each English word and part of speech: a plainer synonym, or the start of a definition."""

import sqlite3
from collections import defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

import wordfreq

from lexserver.progress import Progress
from lexserver.text.artefacts import WORDNET
from lexserver.vocabulary.glosses import save_glosses, written_glosses
from lexserver.vocabulary.wording import shortened

COMMON = 1e-5  # a synonym explains nothing unless it is at least this frequent,
PLAINER = 3  # and this many times as frequent as the word
BRIEF = 22  # a definition this short is kept beside a synonym

# Chunks bring their own glosses, and a capital marks a name.
_SENSES = """
SELECT lemma, pos, offset, uses, gloss, field FROM senses JOIN synsets USING (pos, offset)
WHERE spelling = lemma AND lemma NOT LIKE '% %' ORDER BY lemma, pos, rank
"""


class Sense(NamedTuple):
    synset: int
    uses: int
    definition: str
    field: str


def build(folder: Path, progress: Progress) -> None:
    frequencies = wordfreq.get_frequency_dict("en")
    senses: dict[tuple[str, str], list[Sense]] = defaultdict(list)
    with closing(sqlite3.connect(WORDNET.folder() / "wordnet.sqlite")) as wordnet:
        for lemma, pos, *sense in wordnet.execute(_SENSES):
            senses[lemma, pos].append(Sense(*sense))
    progress("Choosing senses", 0.4)
    likeliest = {word: _likeliest(word[0], own) for word, own in senses.items()}
    uses: dict[str, int] = defaultdict(int)
    for (lemma, _), own in senses.items():
        uses[lemma] += sum(sense.uses for sense in own)
    # A synonym must bring this very sense to mind: "bear" is no gloss for "endure".
    synonyms = defaultdict(list)
    for (lemma, pos), sense in likeliest.items():
        if frequencies.get(lemma, 0) >= COMMON and sense.uses * 2 > uses[lemma] and len(lemma) > 2:
            synonyms[pos, sense.synset].append(lemma)

    glosses, short = {}, cache(shortened)
    for (lemma, pos), sense in likeliest.items():
        floor = PLAINER * frequencies.get(lemma, 0)
        plainer = [
            word
            for word in synonyms.get((pos, sense.synset), ())
            if frequencies[word] > floor and word[:4] != lemma[:4]
        ]
        glosses[lemma, pos] = _gloss(
            sorted(plainer, key=frequencies.__getitem__)[::-1], short(sense.definition)
        )
    glosses |= written_glosses("gloss")
    save_glosses(folder, ((lemma, pos, gloss) for (lemma, pos), gloss in glosses.items() if gloss))


def _likeliest(lemma: str, senses: list[Sense]) -> Sense:
    """WordNet orders senses by use. Among those that it never saw used, a specialist's comes last."""
    if senses[0].uses or len(senses) == 1:
        return senses[0]
    return min(senses, key=lambda sense: (sense.definition.startswith("("), lemma in sense.definition))


def _gloss(synonyms: list[str], definition: str) -> str:
    if not synonyms:
        return definition
    if len(synonyms) == 1 and len(definition) <= BRIEF and synonyms[0] not in definition:
        return f"{synonyms[0]}; {definition}"
    return ", ".join(synonyms[:2])
