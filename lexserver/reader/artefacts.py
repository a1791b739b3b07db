from lexserver.cache import Artefact
from lexserver.corpus.artefacts import REFERENCE, STARTER
from lexserver.text.artefacts import ENGLISH_FILES, WORDNET

_TABLES = ("glossary", "headwords", "free-combinations", "constructions", "joints", "word-lists")

CHUNKS = Artefact(
    "chunk_lexicon",
    "English chunks",
    files=("phrasebook/*.tsv", *(f"chunks/{table}.tsv" for table in _TABLES), *ENGLISH_FILES),
    needs=(WORDNET, REFERENCE),
)

ALL: tuple[Artefact, ...] = (WORDNET, REFERENCE, CHUNKS, STARTER)  # cards take their lines from the last
