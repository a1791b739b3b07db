from lexserver.cache import Artefact
from lexserver.text.artefacts import WORDNET

ENGLISH_GLOSSES = Artefact(
    "english_glosses",
    "English glosses",
    format=2,
    packages=("wordfreq",),
    files=("glosses/*.tsv",),
    needs=(WORDNET,),
)
JAPANESE_GLOSSES = Artefact(
    "japanese_glosses", "Japanese glosses", packages=("wordfreq",), files=("glosses/*.tsv",), needs=(WORDNET,)
)
