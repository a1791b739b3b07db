"""A short gloss for each English word and part of speech: a plainer synonym, or the start of a definition."""

import re
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

import wordfreq

from lexserver.progress import Progress
from lexserver.text.artefacts import WORDNET
from lexserver.text.english.wordnet import word_classes
from lexserver.vocabulary.glosses import save_glosses, written_glosses
from lexserver.vocabulary.wording import clipped, shortened
from lexserver_indexers.spellings import british_spelling

COMMON = 4e-6  # a synonym explains nothing unless it is at least this frequent,
PLAINER = 3  # and this many times as frequent as the word
CROWDED = 5  # words that share a sense
BRIEF = 22  # a definition this short is kept beside a synonym

FAMILIAR = 2e-5  # a rarer word does not explain its own relatives
# Endings of derived words that WordNet may lack: the ending, what it replaces, and the two parts of speech.
_DERIVED = (
    ("ily", "y", "ADV", "ADJ"),
    ("ly", "", "ADV", "ADJ"),
    ("iness", "y", "NOUN", "ADJ"),
    ("ness", "", "NOUN", "ADJ"),
    *((ending, replaced, "ADJ", "VERB") for ending in ("ed", "ing") for replaced in ("e", "")),
)
_BASE_CLASSES = {"ADV": ("ADJ",), "NOUN": ("ADJ", "VERB"), "ADJ": ("NOUN", "VERB"), "VERB": ("NOUN", "ADJ")}

# Chunks bring their own glosses, and a capital marks a name.
_SENSES = """
SELECT lemma, pos, offset, uses, gloss FROM senses JOIN synsets USING (pos, offset)
WHERE spelling = lemma AND lemma NOT LIKE '% %' ORDER BY lemma, pos, rank
"""
_OF_NAMES = """
SELECT lemma, gloss FROM senses JOIN synsets USING (pos, offset)
WHERE pos = 'ADJ' AND spelling != lemma AND lemma NOT LIKE '% %' ORDER BY rank DESC
"""
_NAME = re.compile(r"(?:the )?[A-Z][\w-]+(?: (?:of )?[A-Z][\w-]+)*")


class Sense(NamedTuple):
    synset: int
    uses: int
    definition: str


def build(folder: Path, progress: Progress) -> None:
    frequencies = wordfreq.get_frequency_dict("en")
    senses: dict[tuple[str, str], list[Sense]] = defaultdict(list)
    with closing(sqlite3.connect(WORDNET.folder() / "wordnet.sqlite")) as wordnet:
        for lemma, pos, *sense in wordnet.execute(_SENSES):
            senses[lemma, pos].append(Sense(*sense))
        of_names = {
            (lemma, "ADJ"): clipped(f"of {name[0]}")  # "Dutch" is "of the Netherlands"
            for lemma, definition in wordnet.execute(_OF_NAMES)
            if (name := _NAME.search(definition))
        }
    progress("Choosing senses", 0.4)
    sizes = Counter(sense.synset for own in senses.values() for sense in own)
    likeliest = {word: _likeliest(word[0], own, sizes) for word, own in senses.items()}
    uses: dict[str, int] = defaultdict(int)
    for (lemma, _), own in senses.items():
        uses[lemma] += sum(sense.uses for sense in own)
    # A synonym must bring this very sense to mind: "bear" is no gloss for "endure".
    synonyms = defaultdict(list)
    for (lemma, pos), sense in likeliest.items():
        if frequencies.get(lemma, 0) >= COMMON and sense.uses * 2 >= uses[lemma] and len(lemma) > 2:
            synonyms[pos, sense.synset].append(lemma)

    glosses, short = {}, cache(shortened)
    for (lemma, pos), sense in likeliest.items():
        floor = PLAINER * frequencies.get(lemma, 0)
        plainer = [
            word
            for word in synonyms.get((pos, sense.synset), ())
            if frequencies[word] > floor and word[:4] not in lemma
        ]
        glosses[lemma, pos] = _gloss(
            sorted(plainer, key=frequencies.__getitem__)[::-1], short(sense.definition)
        )
    written = written_glosses("gloss")
    written = {
        (british, pos): gloss
        for (word, pos), gloss in written.items()
        if (british := british_spelling(word)) in frequencies
    } | written
    glosses |= written
    glosses |= _through_bases(glosses, frequencies) | written
    spoken = {key: gloss for key, gloss in _as_spoken(frequencies).items() if key[0] not in uses}
    glosses = of_names | spoken | glosses
    save_glosses(folder, ((lemma, pos, gloss) for (lemma, pos), gloss in glosses.items() if gloss))


def _likeliest(lemma: str, senses: list[Sense], sizes: Counter[int]) -> Sense:
    """WordNet orders senses by use. Where it never saw the word used, its order means little."""
    if senses[0].uses or len(senses) == 1:
        return senses[0]
    # A sense with many names is slang for this one: "lettuce" for money. A bracket marks a specialist's.
    return min(
        senses,
        key=lambda sense: (
            sizes[sense.synset] > CROWDED,
            sense.definition.startswith("("),
            lemma in sense.definition,
        ),
    )


def _through_bases(
    glosses: dict[tuple[str, str], str], frequencies: dict[str, float]
) -> dict[tuple[str, str], str]:
    """To gloss "gruffly" as "in a gruff manner" is no help. Such words get their base and its gloss."""
    bases: dict[tuple[str, str], tuple[str, str]] = {}
    for word in frequencies:
        if word.endswith(("ly", "ness", "ed", "ing")):
            for ending, replaced, pos, base_pos in _DERIVED:
                base = word.removesuffix(ending) + replaced, base_pos
                if word.endswith(ending) and base in glosses and (word, pos) not in glosses:
                    bases.setdefault((word, pos), base)
    for (word, pos), gloss in glosses.items():
        if len(word) > 5 and pos in _BASE_CLASSES and (relative := _relative(word, gloss)):
            known = (base for base_pos in _BASE_CLASSES[pos] if (base := (relative, base_pos)) in glosses)
            if frequencies.get(relative, 0) < FAMILIAR and (found := next(known, None)):
                bases[word, pos] = found
    return {
        derived: clipped(f"{base[0]}: {glosses[base]}")
        for derived, base in bases.items()
        if _is_usual(*base) and not _relative(base[0], glosses[base])
    }


def _as_spoken(frequencies: dict[str, float]) -> dict[tuple[str, str], str]:
    """Novels write "goin'" for "going"."""
    return {
        (word[:-1], ""): f"= {word}"
        for word, frequency in frequencies.items()
        if word.endswith("ing")
        and len(word) > 4
        and frequency > max(COMMON, 10 * frequencies.get(word[:-1], 0))
    }


def _relative(word: str, gloss: str) -> str | None:
    """The word of a short gloss that shares the headword's stem."""
    if word[:4] not in gloss or gloss.count(" ") > 4 or " or " in gloss:
        return None
    others = (other for other in re.findall(r"[\w-]{4,}", gloss) if other != word)
    return next((other for other in others if word.startswith(other[: max(4, len(other) - 3)])), None)


def _is_usual(word: str, pos: str) -> bool:
    return word_classes()[pos].uses.get(word, 0) * 3 >= sum(
        one.uses.get(word, 0) for one in word_classes().values()
    )


def _gloss(synonyms: list[str], definition: str) -> str:
    if not synonyms:
        return definition
    if len(synonyms) == 1 and len(definition) <= BRIEF and synonyms[0] not in definition:
        return f"{synonyms[0]}; {definition}"
    return ", ".join(synonyms[:2])
