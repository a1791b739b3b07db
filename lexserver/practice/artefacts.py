from lexserver.cache import Artefact
from lexserver.kanji.artefacts import DICTIONARY, GRAPH
from lexserver.learner.artefacts import JAPANESE_DIFFICULTY
from lexserver.text.artefacts import JMDICT, WORDNET
from lexserver.words.reading_artefacts import MISREADINGS

SYLLABUS = Artefact(
    "practice_syllabus",
    "Test questions",
    format=4,
    files=("practice/*.tsv",),
    needs=(JMDICT, WORDNET, DICTIONARY, GRAPH, MISREADINGS),
)

ALL = (JAPANESE_DIFFICULTY, SYLLABUS)
