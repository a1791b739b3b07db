"""Text to tokens and sentences, with offsets into the text as it was given.

Text is cut at white space into pieces. A large text repeats few pieces many times, so each distinct
piece is examined once, and the rest is array arithmetic.
"""

import re
import unicodedata
from collections import defaultdict
from itertools import count
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.text.english import sentences
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.lists import FUNCTION_WORDS, word_list
from lexserver.text.english.words import POSSESSIVE

SOFT_HYPHEN = "\u00ad"
_INVISIBLE = f"{SOFT_HYPHEN}\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_PLAIN = str.maketrans("’‘ʼ´`‐‑", "'''''--", _INVISIBLE)
_APOSTROPHE = "['’‘ʼ´`]"
_LETTERS = rf"[^\W_](?:[^\W_]|[\u0300-\u036f]|[{_INVISIBLE}]{{1,20}}(?=[^\W_])){{0,60}}"
_JOINER = rf"(?:[-‐‑][{_INVISIBLE}]{{0,20}}|{_APOSTROPHE}|(?<=[A-Z])&(?=[A-Z]))"
_ABBREVIATIONS = word_list("abbreviations") | word_list("titles")

# Every repeat is bounded, so that time is linear even in a text with no spaces.
_TOKEN = re.compile(
    rf"""
      (?:https?://|www\.)\S{{0,500}}[\w/]
    | [\w.+-]{{1,64}}+@[\w-]{{1,64}}(?:\.[\w-]{{1,64}}){{1,4}}
    | (?=[A-Za-z]{{1,6}}\.)(?:(?:[A-Za-z]\.){{2,6}}|(?:{"|".join(sorted(_ABBREVIATIONS))})\.)(?![.\w])
    | [A-HJ-Z]\.$
    | \d{{1,20}}(?:[.,:/]\d{{1,20}}){{1,6}}
    | (?P<word>{_LETTERS}(?:{_JOINER}{_LETTERS}){{0,8}})
    | [:;]-?[()]$ | [.!?]{{1,20}} | (?P<mark>[-*=_~+])(?P=mark){{0,80}}
    | [^{_INVISIBLE}]
    """,
    re.VERBOSE,
)
_CLITIC = re.compile(rf"(?<=\w)(?:n{_APOSTROPHE}t|{_APOSTROPHE}(?:s|m|d|re|ve|ll))$", re.IGNORECASE)
_LONGEST_CLITIC = len("n't")
_FUSED = {word.replace("|", ""): word.index("|") for word in word_list("fused")}
_BROKEN_WORD = re.compile(r"[-‐\u00ad](?<=[^\W\d_].)[ \t]{0,4}\r?\n[ \t]{0,12}(?=([a-z]{1,30}))")
_WORD_END = re.compile(r"[^\W\d_]*$")


class Tokens(NamedTuple):
    """Arrays with an element for each token."""

    forms: list[str]  # the distinct forms, without ligatures, soft hyphens or curly apostrophes
    form_ids: Array
    starts: Array
    ends: Array
    opens_sentence: Array


def tokenise(text: str) -> Tokens:
    from lexserver.text.english.pieces import cut  # it needs numba, and a search box does not

    pieces = cut(_BROKEN_WORD.sub(_mend, text))
    form_ids: dict[str, int] = defaultdict(count().__next__)
    parts = list(map(split_piece, pieces.distinct))
    flat = [value for part in parts for form, start, end in part for value in (form_ids[form], start, end)]
    part_table = np.fromiter(flat, np.int32, len(flat)).reshape(-1, 3)
    sizes = np.fromiter(map(len, parts), np.int32, len(parts))

    # Each piece in the text expands into its rows of the part table.
    counts = sizes[pieces.ids]
    firsts = np.cumsum(counts) - counts
    rows = np.repeat((np.cumsum(sizes) - sizes)[pieces.ids] - firsts, counts) + np.arange(counts.sum())
    origins = np.repeat(pieces.starts, counts)

    opens = np.zeros(len(rows) + 1, bool)
    opens[firsts[sentences.opening_pieces(*pieces)]] = True
    ids, starts, ends = part_table.take(rows, axis=0).T
    return Tokens(list(form_ids), np.ascontiguousarray(ids), origins + starts, origins + ends, opens[:-1])


def split_piece(piece: str) -> list[tuple[str, int, int]]:
    """The form, start and end of each token in a run of characters without white space."""
    # Most pieces are a plain word, perhaps with one mark after it.
    word = piece[:-1] if piece[-1] in ",.;:?!)" else piece
    size = len(word)
    if (
        word.isascii()
        and word.isalpha()
        and 1 < size <= 60
        and word not in _ABBREVIATIONS
        and word.lower() not in _FUSED
    ):
        return [(word, 0, size)] if word is piece else [(word, 0, size), (piece[-1], size, size + 1)]
    spans = []
    for match in _TOKEN.finditer(piece):
        start, end = match.span()
        clitics = []
        if match.lastgroup == "word":
            if cut := _FUSED.get(match[0].lower()):
                clitics.append((start + cut, end))
                end = start + cut
            while clitic := _CLITIC.search(piece, max(start + 1, end - _LONGEST_CLITIC), end):
                clitics.append(clitic.span())
                end = clitic.start()
        spans += [(start, end), *reversed(clitics)]
    return [(plain_form(piece[start:end]), start, end) for start, end in spans]


def typed_forms(phrase: str) -> list[str]:
    """The tokens of a search box. "one's" stays whole, as a term of its own, and "…" is not spelt out."""
    forms = []
    for piece in phrase.split():
        is_whole = piece == "…" or plain_form(piece).lower() == POSSESSIVE
        forms += [piece.translate(_PLAIN)] if is_whole else [form for form, _, _ in split_piece(piece)]
    return forms


def plain_form(token: str) -> str:
    if token.isascii():
        return token.replace("`", "'")
    return unicodedata.normalize("NFKC", token.translate(_PLAIN)).strip() or token


def _mend(match: re.Match[str]) -> str:
    """Join a word broken at a line end. Soft hyphens stand in for the break, so that no offset moves."""
    before = match.string[max(match.start() - 30, 0) : match.start()]
    left, right = _WORD_END.findall(before)[0].lower(), match[1]
    if right in ("and", "or") and not _is_word(left + right):  # pre- and post-war
        return match[0]
    is_compound = (
        match[0][0] != SOFT_HYPHEN and _is_word(left) and _is_word(right) and not _is_word(left + right)
    )
    return ("-" if is_compound else SOFT_HYPHEN).ljust(len(match[0]), SOFT_HYPHEN)


def _is_word(letters: str) -> bool:
    return letters in FUNCTION_WORDS or bool(dictionary_forms(letters))
