"""Make sense of what was typed: a kanji in any of its forms, several, a word, a meaning or a reading."""

import re
import string
import unicodedata
from dataclasses import dataclass, field
from itertools import groupby

from lexserver.errors import NotFoundError, TooLargeError, UserError
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.shapes import is_kanji, shapes
from lexserver.text.japanese.script import is_kana, visible

MAX_LENGTH = 300
MAX_CLUES = 8
MAX_MATCHES = 24

_ADVICE = "Type a kanji that looks like the one you want, an English meaning or a reading, or draw it."
_WITH = re.compile(r"(?<![a-z])(?:with|has|having|contains|containing)(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Clues:
    kind: str  # character, combination, word or match
    like: list[str]  # look-alikes or parts; the first is the centre
    parts: list[str] = field(default_factory=list)  # parts that the kanji must have
    choices: list[str] = field(default_factory=list)  # every kanji that the text could start from
    note: str = ""


def understand(typed: str) -> Clues:
    text = _clean(typed)
    if not text:
        raise UserError("empty-query", f"There is nothing to search for. {_ADVICE}")
    if len(text) == 1:
        return _one_character(text)

    wanted, *required = map(_japanese_runs, _WITH.split(text, maxsplit=1))
    parts = [part for runs in required for run in runs for part in run]
    if (parts or len(wanted) > 1) and all(len(run) == 1 for run in wanted):
        _limit_clues(wanted + parts)
        like = [place(each) for each in wanted or parts]
        return Clues("combination" if len(like) > 1 else "character", like, parts)
    if kanji := list(dict.fromkeys(filter(_is_ideograph, text))):
        return _word(kanji)
    if len(wanted) == 1 and len(wanted[0]) == 1:
        return _one_character(wanted[0])
    return _match(text)


def place(typed: str) -> str:
    """The character with strokes that this one stands for: itself if it has them."""
    character = _clean(typed)
    if len(character) != 1:
        raise UserError("not-one-character", "Give one character, such as 働.")
    found = character if character in shapes().index else dictionary().standard_form(character)
    if found is None:
        meanings = dictionary().facts(character)["meanings"]
        name = f"{character} (U+{ord(character):04X}{f', “{meanings[0]}”' if meanings else ''})"
        advice = "Draw it, or type a kanji that looks like it."
        raise NotFoundError(
            "unknown-character", f"lexserver has no strokes for {name} or a variant of it. {advice}"
        )
    return found


def split_parts(texts: list[str]) -> list[str]:
    parts = [part for text in texts for part in _clean(text) if part not in " ,、"]
    _limit_clues(parts)
    return parts


def _one_character(character: str) -> Clues:
    if not _is_ideograph(character):
        # き is a reading and "I" a meaning, but カ and T are typed for their shapes.
        is_word = re.match("[ぁ-ゖaiueoI]", character) and dictionary().find(character)
        if is_word or character in string.punctuation or _known_form(character) is None:
            return _match(character)
    found = _known_form(character) or place(character)
    note = "" if found == character else f"{character} is a form of {found}, so the search starts there."
    read_so = dictionary().find(character)[:MAX_MATCHES] if is_kana(character) else []
    return Clues("character", [found], choices=read_so, note=note)


def _word(kanji: list[str]) -> Clues:
    forms = {each: _known_form(each) for each in kanji}
    choices = list(dict.fromkeys(filter(None, forms.values()))) or [place(kanji[0])]
    missing = " ".join(each for each, form in forms.items() if form is None)
    note = f"lexserver has no strokes for {missing}. Draw it to find its look-alikes." if missing else ""
    return Clues("word", choices[:1], choices=choices, note=note)


def _match(text: str) -> Clues:
    if matches := dictionary().find(text)[:MAX_MATCHES]:
        return Clues("match", matches[:1], choices=matches)
    if is_kana(text) or re.search("[a-zA-Z0-9]", text):
        raise NotFoundError("no-match", f"No kanji has the meaning or reading “{text}”. {_ADVICE}")
    raise UserError("wrong-language", f"“{text}” is not Japanese or English. {_ADVICE}")


def _clean(typed: str) -> str:
    if len(typed) > MAX_LENGTH:
        advice = f"Paste a word or a sentence, of at most {MAX_LENGTH} characters."
        raise TooLargeError("query-too-long", f"That is too long for a kanji search. {advice}")
    text = visible(typed)
    # KanjiVG draws some compatibility ideographs in their own right, and normalising would lose them.
    runs = groupby(text, key=shapes().is_candidate)
    text = "".join(
        "".join(run) if exact else unicodedata.normalize("NFKC", "".join(run)) for exact, run in runs
    )
    return " ".join(text.split())


def _known_form(character: str) -> str | None:
    """Where to start from. Outside a list of parts, 电 is Chinese for 電 and not a piece of 奄."""
    return dictionary().standard_form(character) or (character if character in shapes().index else None)


def _is_ideograph(character: str) -> bool:
    return is_kanji(character) or unicodedata.name(character, "").startswith("CJK RADICAL")


def _japanese_runs(text: str) -> list[str]:
    runs = groupby(text, key=lambda character: _is_ideograph(character) or is_kana(character))
    return ["".join(run) for is_japanese, run in runs if is_japanese]


def _limit_clues(clues: list[str]) -> None:
    if len(clues) > MAX_CLUES:
        raise TooLargeError("too-many-clues", f"Name at most {MAX_CLUES} look-alikes and parts.")
