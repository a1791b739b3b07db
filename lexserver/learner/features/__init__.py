"""What makes an item hard, in each language."""

from functools import cache

from lexserver.errors import UserError
from lexserver.learner.features.base import Language
from lexserver.learner.features.english import English
from lexserver.learner.features.generic import Generic
from lexserver.learner.features.japanese import Japanese
from lexserver.learner.features.word_lists import listed_languages

__all__ = ["Language", "find_language"]


@cache
def find_language(code: str) -> Language:
    if code not in listed_languages():
        codes = ", ".join(sorted(listed_languages()))
        raise UserError("unknown-language", f"There is no word list for that language. Choose from {codes}.")
    return English() if code == "en" else Japanese() if code == "ja" else Generic(code)
