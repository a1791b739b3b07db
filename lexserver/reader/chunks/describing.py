"""From a chunk's name back to an entry. One with no definition of its own is explained through its words."""

from lexserver.reader.chunks.collocations import COLLOCATES, COLLOCATION
from lexserver.reader.chunks.knowledge import DETERMINERS, usage
from lexserver.reader.chunks.lexicon import Entry, chunk_key, shipped_lexicon
from lexserver.reader.chunks.notation import plain_word
from lexserver.reader.chunks.rules import CONSTRUCTIONS, PARTICLES, PREPOSITIONS, Construction
from lexserver.reader.chunks.rulings import Rulings, signature_of
from lexserver.text.english import wordnet
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.lists import FUNCTION_WORDS
from lexserver.vocabulary.dictionaries import ENGLISH
from lexserver.vocabulary.glosses import built_in_gloss

_PARTS_OF_SPEECH = {
    "<verb>": "VERB",
    "<noun>": "NOUN",
    "<adjective>": "ADJ",
    "<quality>": "ADJ",
    "<adverb>": "ADV",
}
_CLOSED_CLASSES = {"<particle>": PARTICLES, "<preposition>": PREPOSITIONS}


def describe(chunk: str, rulings: Rulings) -> Entry | None:
    for lexicon in (shipped_lexicon(), rulings.accepted):
        if not chunk.startswith("<") and (number := lexicon.find(chunk)) is not None:
            entry = lexicon.entry(number)
            return entry._replace(gloss=entry.gloss or _undefined(entry))
    return _constructed(chunk)


def corpus_frequency(chunk: str) -> int:
    """To two figures, since it is stored as a rounded logarithm."""
    number = shipped_lexicon().find(chunk)
    keys = _possible_keys(chunk) if number is None else [int(shipped_lexicon().keys[number])]
    return round(float(f"{2 ** max(usage().of(key)['count'] for key in keys) - 1:.2g}"))


def _undefined(entry: Entry) -> str:
    words = [word for word in signature_of(entry.chunk) if word not in FUNCTION_WORDS]
    if entry.kind == "compound" and words:
        return f"These words together name one thing.{_meaning(words[-1], 'NOUN')}"
    if entry.kind == "phrasal-verb" and words:
        return f"These words work together as one verb.{_meaning(words[0], 'VERB')}"
    return "A set expression: learn it as a whole."


def _constructed(chunk: str) -> Entry | None:
    words = chunk.split()
    if not 2 <= len(words) <= 3 or (len(words) == 3 and plain_word(words[1]) not in DETERMINERS):
        return None
    usual = max((usage().of(key) for key in _possible_keys(chunk)), key=lambda figures: figures["count"])
    fits = [_fit(construction, words) for construction in CONSTRUCTIONS]
    number = round(usual["construction"]) or (fits.index(max(fits)) + 1 if any(fits) else 0)
    if not number:
        return None
    construction = CONSTRUCTIONS[number - 1]
    first, *_, last = construction.steps.split()
    if "reversed" in construction.flags:
        first, last = "<verb>", first
    # The word that carries the meaning: the noun of "heavy rain", the verb of "wander off".
    word, word_class = (
        (words[-1], last) if last in ("<noun>", "<adjective>", "<quality>") else (words[0], first)
    )
    gloss = construction.description.format(words[0], words[-1]) + _meaning(
        word, _PARTS_OF_SPEECH[word_class]
    )
    pattern = f"{words[0]} (sth) {words[-1]}" if last == "<particle>" and 0 < usual["gap 0"] < 0.8 else chunk
    return Entry(
        chunk, COLLOCATION if COLLOCATES[number] else construction.kind, pattern, gloss, "", "corpus"
    )


def _possible_keys(chunk: str) -> list[int]:
    """A name may have a determiner or a plural that its key lacks."""
    *before, last = map(plain_word, chunk.split())
    lasts = (last, *dictionary_forms(last).get("NOUN", ()))
    return [chunk_key([*start, end]) for start in (before[:1], before) for end in lasts]


def _fit(construction: Construction, words: list[str]) -> float:
    """How well two words suit a construction, by how often WordNet saw each as that part of speech."""
    steps = construction.steps.split()
    if len(words) == 3 and steps[1] != "determiner":
        return 0
    return _uses(words[0], steps[0]) * _uses(words[-1], steps[-1])


def _uses(word: str, word_class: str) -> float:
    if word_class in _CLOSED_CLASSES:
        return 1000 * (word in _CLOSED_CLASSES[word_class])
    pos = _PARTS_OF_SPEECH.get(word_class, "")
    if lemmas := dictionary_forms(word).get(pos):
        return sum(1 + wordnet.word_classes()[pos].uses.get(lemma, 0) for lemma in lemmas)
    # The tagger may take any content word for a noun or a verb, new ones such as "podcast" included.
    return 0.01 * (pos in ("NOUN", "VERB") and word.isalpha() and word not in FUNCTION_WORDS)


def _meaning(word: str, pos: str) -> str:
    for lemma in dictionary_forms(word).get(pos, ())[:1]:
        if gloss := built_in_gloss(ENGLISH, lemma, pos):
            return f" By itself, “{lemma}” most often means: {gloss.text}."
    return ""
