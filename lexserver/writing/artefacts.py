from lexserver.kanji import artefacts as kanji
from lexserver.text.artefacts import JMDICT
from lexserver.words import artefacts as words

FOR_SCORES = (JMDICT,)
# Look-alike spellings need the kanji graph and the words' readings.
ALL = (*kanji.ALL, *words.ALL)
