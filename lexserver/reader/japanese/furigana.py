"""Kana over the kanji of each word: the author's where there are any, and otherwise ours."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from lexserver.text.japanese.cleaning import clean
from lexserver.text.japanese.ruby import find_markup
from lexserver.text.japanese.script import fold, has_kanji, hiragana
from lexserver.text.japanese.words import Word
from lexserver.words.alignment import align

Ruby = tuple[int, int, str]

_OKURIGANA = "".join(map(chr, range(ord("ぁ"), ord("ゖ"))))


class Annotated(NamedTuple):
    reading: str
    furigana: list[Ruby]  # in code points of the text as sent
    source: str  # "dictionary", "author", or "brackets" if the text itself shows the reading


class Annotator:
    def __init__(self, text: str) -> None:
        self._text, self._starts, self._ends = clean(text)
        self._authors: dict[int, tuple[int, str, str]] = {}  # by place in the cleaned text
        for markup in find_markup(text):
            start, end = (bisect_left(self._starts, at) for at in (markup.base, markup.start))
            if markup.kana and start < end:
                kana = clean(markup.kana).text
                if markup.in_brackets:
                    self._authors[end - 1] = end, kana, "brackets"
                    continue
                for first, last, own in kana_over(self._text[start:end], kana) or [(0, end - start, kana)]:
                    self._authors[start + first] = start + last, own, "author"
        self.has_ruby = bool(self._authors)

    def annotate(self, word: Word, reading: str) -> Annotated:
        form = word.form
        pieces = kana_over(form, reading)
        if not has_kanji(form) and not self._authors:
            return Annotated(reading, [], "dictionary")
        firsts = ((bisect_left(self._starts, token.start), token.morpheme.form) for token in word.tokens)
        places = [first + step for first, letters in firsts for step in range(len(letters))]
        source, own = "dictionary", []
        for at, place in enumerate(places):
            if place in self._authors:
                end, kana, source = self._authors[place]
                own.append((at, min(at + end - place, len(form)), kana))
        if source == "brackets":
            # They do not say where their word starts, so they count only if it is this one.
            _, end, kana = own[-1]
            if _is_reading_of(word, kana + hiragana(form[end:])):
                pieces, reading = kana_over(form, kana + hiragana(form[end:])), kana + hiragana(form[end:])
        elif own:
            pieces = sorted(
                [*own, *(one for one in pieces if all(one[1] <= a or b <= one[0] for a, b, _ in own))]
            )
            reading = _spoken(form, pieces)
        furigana = [(self._starts[places[a]], self._ends[places[b - 1]], kana) for a, b, kana in pieces]
        return Annotated(reading, furigana, source)


def _is_reading_of(word: Word, kana: str) -> bool:
    return word.entry is None or any(hiragana(form.text) == kana for form in word.entry.readings)


def _spoken(form: str, pieces: list[Ruby]) -> str:
    for start, end, kana in reversed(pieces):
        form = form[:start] + kana + form[end:]
    return hiragana(form)


@lru_cache(maxsize=2**14)
def kana_over(form: str, reading: str) -> list[Ruby]:
    """In code points of `form`."""
    if not reading or not has_kanji(form):
        return []
    stem = form.rstrip(_OKURIGANA)
    if reading.endswith(form[len(stem) :]):
        form, reading = stem, reading[: len(reading) - len(form) + len(stem)]
    digits = len(form) - len(form.lstrip("0123456789,."))
    start = digits if reading.startswith(form[:digits]) else 0
    form, reading = form[start:], reading[start:]
    pieces = []
    for text, kana in align(form, reading) if len(form) > 1 else [(form, reading)]:
        if kana and fold(text) != fold(kana):
            pieces.append((start, start + len(text), kana))
        start += len(text)
    return pieces
