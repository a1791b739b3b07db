from lexserver.cache import Artefact
from lexserver.text.artefacts import JMDICT

READINGS = Artefact("word_readings", "Readings of kanji in words", needs=(JMDICT,))

ALL = (READINGS,)
