from lexserver.cache import Artefact
from lexserver.corpus.artefacts import REFERENCE, STARTER
from lexserver.learner.artefacts import ENGLISH_DIFFICULTY, JAPANESE_DIFFICULTY
from lexserver.text.artefacts import ENGLISH_FILES, JMDICT, WORDNET
from lexserver.vocabulary.artefacts import ENGLISH_GLOSSES, JAPANESE_GLOSSES
from lexserver.words.reading_artefacts import READINGS

_TABLES = ("glossary", "headwords", "free-combinations", "constructions", "joints", "word-lists")

CHUNKS = Artefact(
    "chunk_lexicon",
    "English chunks",
    format=4,
    files=("phrasebook/*.tsv", *(f"chunks/{table}.tsv" for table in _TABLES), *ENGLISH_FILES),
    needs=(WORDNET, REFERENCE),
)
KERNELS = Artefact("reader_kernels", "Compiling the reader", packages=("numba",), needs=(CHUNKS, STARTER))

# Cards take their lines from the starter corpus.
ALL: tuple[Artefact, ...] = (
    WORDNET,
    REFERENCE,
    CHUNKS,
    STARTER,
    KERNELS,
    ENGLISH_DIFFICULTY,
    ENGLISH_GLOSSES,
    JAPANESE_GLOSSES,
    JMDICT,
    READINGS,
    JAPANESE_DIFFICULTY,
)
