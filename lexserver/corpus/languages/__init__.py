"""What differs between languages. The index, the miner and the concordance are the same for all."""

from lexserver.corpus.languages.base import Language
from lexserver.corpus.languages.english import English
from lexserver.corpus.languages.japanese import Japanese
from lexserver.text.japanese.language import is_japanese

__all__ = ["ENGLISH", "JAPANESE", "LANGUAGES", "Language", "language_of"]

ENGLISH, JAPANESE = English(), Japanese()
LANGUAGES = {language.code: language for language in (ENGLISH, JAPANESE)}


def language_of(text: str) -> Language:
    return JAPANESE if not text.isascii() and is_japanese(text) else ENGLISH
