"""What a text is to one reader: how likely they are to know each word and chunk, and its gloss."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from lexserver.learner.knowledge import predict
from lexserver.reader.coverage import is_unknown
from lexserver.reader.layout import COLLOCATION, Chunk
from lexserver.store import Database
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.lists import FUNCTION_WORDS
from lexserver.text.english.words import CLITICS, Word
from lexserver.vocabulary.glosses import Gloss, find_glosses
from lexserver.vocabulary.wording import LONGEST_GLOSS, shortened

_WORDLIKE = re.compile(r"[^\W\d_]{2,40}(?:[-'][^\W\d_]{1,40}){0,4}")
# The tagger takes "the nineteenth" for an adjective, and "hundreds" for a noun.
NUMBER = re.compile(
    r"(?:(?:one|two|three|third|four|five|six|seven|eight|eighth|nine|ninth|ten|eleven|twelve|twelfth|fifth"
    r"|(?:thir|four|fif|six|seven|eigh|nine)teen|(?:twen|thir|for|fif|six|seven|eigh|nine)(?:ty|tie(?=th|s))"
    r"|hundred|thousand|[mb]illion|(?<=-)first|(?<=-)second)(?:th|s)?(?:-|$))+"
)
_NOT_VOCABULARY = ("PROPN", "NUM", "SYM", "X", "PUNCT")
_CHUNK_CLASSES = {"phrasal-verb": "VERB", "compound": "NOUN"}
# Their words keep their own meanings, so the hardest word's gloss is a true help.
_TRANSPARENT = (COLLOCATION, "light-verb")
_GIVEN = {"gloss": None, "gloss_language": None, "p_known": 1.0}


class Reader(NamedTuple):
    database: Database
    learner: int | None


def personalise(reader: Reader, words: Sequence[Word], chunks: list[Chunk]) -> list[dict[str, Any]]:
    """Fill in the chunks, and give the same fields for each word. Names and numbers count as known."""
    keys = list(map(_key, words))
    kinds = {chunk["chunk"]: chunk["kind"] for chunk in chunks}
    parts = {key: list(map(_part, key[0].split("-"))) for key in keys if key and "-" in key[0]}
    named = ((name, _CHUNK_CLASSES.get(kind, "")) for name, kind in kinds.items())
    wanted = list({*filter(None, keys), *named, *chain.from_iterable(parts.values())})
    items = list({item for item, _ in wanted})
    known = dict(zip(items, predict(*reader, "en", items, kinds), strict=True))
    glosses = dict(zip(wanted, find_glosses(*reader, wanted), strict=True))
    fields = {key: _fields(gloss, known[key[0]]) for key, gloss in glosses.items()}
    for key, own in parts.items():
        # No dictionary has "drought-stricken", but it is only as hard as its parts.
        hard = {part[0]: fields[part] for part in own if glosses[part] and is_unknown(fields[part])}
        fields[key] = _fields(glosses[key] or _hardest_word(hard, hard), known[key[0]])

    glossed_words = {key[0]: fields[key] for key in keys if key and glosses[key]}
    for chunk in chunks:
        name = chunk["chunk"]
        gloss = glosses[name, _CHUNK_CLASSES.get(kinds[name], "")]
        if chunk["gloss"] and (not gloss or gloss.language == "en"):
            gloss = Gloss(_brief(chunk["gloss"]), "en")
        elif not gloss and chunk["kind"] in _TRANSPARENT:
            gloss = _hardest_word(name.split(), glossed_words)
        chunk.update(_fields(gloss, known[name]))
    return [fields[key] if key else _GIVEN for key in keys]


@lru_cache(maxsize=2**14)
def is_vocabulary(lemma: str, pos: str) -> bool:
    """Names, numbers, initials and addresses are nothing to learn."""
    return (
        pos not in _NOT_VOCABULARY
        and lemma not in CLITICS
        and bool(_WORDLIKE.fullmatch(lemma))
        and not NUMBER.fullmatch(lemma)
    )


@lru_cache(maxsize=2**14)
def _key(word: Word) -> tuple[str, str] | None:
    return (word.lemma, word.pos) if is_vocabulary(word.lemma, word.pos) else None


def _part(form: str) -> tuple[str, str]:
    """A part of a hyphenated word, as a dictionary files it."""
    forms = dictionary_forms(form)
    if "ADJ" in forms and form in forms["ADJ"]:
        return form, "ADJ"
    pos = "VERB" if form.endswith(("ed", "ing")) else "NOUN"
    return forms.get(pos, [form])[0], pos


def _fields(gloss: Gloss | None, p_known: float) -> dict[str, Any]:
    text, language = gloss or (None, None)
    return {"gloss": text, "gloss_language": language, "p_known": round(p_known, 3)}


@lru_cache(maxsize=2**14)
def _brief(definition: str) -> str:
    """The first two senses. The card has the rest."""
    senses = "; ".join(definition.split("; ")[:2])
    return senses if len(senses) <= LONGEST_GLOSS else shortened(senses)


def _hardest_word(chunk: Iterable[str], words: dict[str, dict[str, Any]]) -> Gloss | None:
    own = [word for word in chunk if word in words and word not in FUNCTION_WORDS]
    if not own:
        return None
    hardest = min(own, key=lambda word: words[word]["p_known"])
    return Gloss(f"{hardest}: {words[hardest]['gloss']}", words[hardest]["gloss_language"])
