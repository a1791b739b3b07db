from lexserver.cache import Artefact
from lexserver.kanji.artefacts import GRAPH
from lexserver.text.artefacts import JMDICT

READINGS = Artefact("word_readings", "Readings of kanji in words", format=4, needs=(JMDICT,))
MISREADINGS = Artefact(
    "word_misreadings",
    "Likely misreadings",
    format=6,
    files=("japanese/sound-slips.tsv",),
    needs=(READINGS, GRAPH),
)

ALL = (READINGS, MISREADINGS)
