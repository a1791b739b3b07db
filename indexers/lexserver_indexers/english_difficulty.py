"""What makes English words and chunks hard: wordfreq, CEFR levels, WordNet and the reference chunks."""

import json
import lzma
import math
import re
from collections import Counter, defaultdict
from pathlib import Path

import numpy as np
from cefrpy import CEFRDataProcessor

from lexserver import paths
from lexserver.arrays import save_arrays, save_strings
from lexserver.cache import ReadOnlyDatabase
from lexserver.corpus.reference import reference_table
from lexserver.learner.features.base import FOLDER, UNSEEN, VOCABULARY
from lexserver.learner.features.english import GENRES, HIGHEST_LEVEL, chunk_key, word_features
from lexserver.learner.features.word_lists import read_frequencies
from lexserver.progress import Progress
from lexserver.tables import read_table
from lexserver.text.artefacts import WORDNET
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.lists import FUNCTION_WORDS
from lexserver_indexers.spellings import british_spelling

RAREST = 2.0
# An English word that turns up in these languages' text has travelled.
ABROAD = ("id", "tr", "vi", "hu", "ko", "el")

_CONCRETE = {f"noun.{field}" for field in ("animal", "artifact", "body", "food", "object", "person", "plant")}
_UNFIT = re.compile("offensive|obscen|slur|vulgar|derogatory|disparag|slang|sexual|genital|prostitut|feces")
_SENSES = """
SELECT lemma, spelling, field, gloss, uses FROM senses JOIN synsets USING (pos, offset)
WHERE lemma NOT LIKE '% %'
"""


def build(folder: Path, progress: Progress) -> None:
    frequencies = read_frequencies("en", RAREST)
    words = [word for word in frequencies if re.fullmatch("[a-z]+(?:'[a-z]+)?", word)]
    levels: dict[str, float] = defaultdict(lambda: HIGHEST_LEVEL)
    for word, _, level in CEFRDataProcessor().yield_word_pos_level():
        levels[word] = min(levels[word], level)
    abroad = Counter(word for code in ABROAD for word in read_frequencies(code, 3) if word.isascii())

    progress("Reading WordNet", 0.4)
    senses, uses, names, concrete = (Counter[str]() for _ in range(4))
    unfit = set()
    wordnet = ReadOnlyDatabase(WORDNET.folder() / "wordnet.sqlite")
    for lemma, spelling, field, gloss, count in wordnet.execute(_SENSES):
        if lemma in frequencies:
            senses[lemma] += 1
            uses[lemma] += count
            names[lemma] += spelling != lemma
            concrete[lemma] += field in _CONCRETE
            if _UNFIT.search(gloss):
                unfit.add(lemma)

    progress("Describing words", 0.6)
    rows, headwords = [], []
    _, *lines = lzma.decompress((FOLDER / "genres.tsv.xz").read_bytes()).decode().splitlines()
    counts = {word: list(map(int, rest)) for word, *rest in map(str.split, lines)}
    unused = [0] * len(GENRES)
    lemmas, everyday = {}, Counter[str]()
    for word in words:
        forms = [form for forms in dictionary_forms(word).values() for form in forms]
        lemmas[word] = max(forms, key=lambda form: (uses[form], frequencies.get(form, 0)), default=word)
        everyday[lemmas[word]] += counts.get(word, unused)[0]
    for word, lemma in lemmas.items():
        is_name = 0 < senses[lemma] == names[lemma]
        rows.append(
            word_features(
                word,
                frequencies[word],
                lemma_frequency=max(frequencies[word], frequencies.get(lemma, UNSEEN)),
                level=min(levels[word], levels[lemma]),
                senses=senses[lemma],
                uses=uses[lemma],
                name=is_name,
                inflected=lemma != word,
                languages=abroad[word] / len(ABROAD),
                concrete=concrete[lemma] / max(senses[lemma], 1),
                counts=[*counts.get(word, unused), everyday[lemma]],
            )
        )
        if word in FUNCTION_WORDS or (lemma == word and senses[word] and not is_name and len(word) > 2):
            headwords.append(word)
    # Whoever knows "organize" knows "organise".
    places = {word: place for place, word in enumerate(words)}
    for word, place in places.items():
        if (other := places.get(british_spelling(word), place)) > place:
            rows[other] = rows[place]
    vocabulary = headwords[:VOCABULARY]
    # A word that is also a name, or that plain prose never uses, owes its frequency to something else.
    fair = [
        word
        for word in vocabulary
        if len(word) > 3 and word not in unfit and not names[word] and everyday[word] + uses[word]
    ]
    save_strings(folder, words=words, vocabulary=vocabulary, fair_words=fair)
    save_arrays(folder, features=np.array(rows, np.float32))
    (folder / "chunks.json").write_text(json.dumps(_chunks()), encoding="utf-8")


def _chunks() -> dict[str, tuple[float, str | None]]:
    """How often each chunk occurs, in powers of ten, and its kind."""
    table = reference_table()
    counts = sorted(zip(table.figures["frequency"].tolist(), table.column("chunk"), strict=True))
    frequencies = {chunk_key(chunk): round(math.log10(count), 2) for count, chunk in counts if count >= 10}
    phrasebook = (row for path in sorted(paths.DATA.glob("phrasebook/*.tsv")) for row in read_table(path))
    kinds = {chunk_key(row["pattern"]): row["kind"] for row in phrasebook}
    return {key: (frequencies.get(key, 0), kinds.get(key)) for key in frequencies | kinds}
