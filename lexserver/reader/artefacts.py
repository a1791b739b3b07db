from lexserver.cache import Artefact
from lexserver.text.artefacts import ENGLISH_FILES, WORDNET

CHUNKS = Artefact(
    "chunk_lexicon",
    "English chunks",
    files=("phrasebook/*.tsv", "chunks/*.tsv", *ENGLISH_FILES),
    needs=(WORDNET,),
)

ALL: tuple[Artefact, ...] = (WORDNET, CHUNKS)
