"""The words, expressions and grammar of a Japanese text."""

from functools import lru_cache
from typing import Any

from msgspec.structs import replace

from lexserver.grammar import matching
from lexserver.learner.knowledge import predict
from lexserver.reader.coverage import KNOWN, Found
from lexserver.reader.japanese.describing import NUMBER, PLACED, kind_of, short_gloss, universal_tag, use_of
from lexserver.reader.japanese.furigana import Annotator, Ruby, kana_over
from lexserver.reader.personal import Reader
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.readings import entry_read, read_aloud
from lexserver.text.japanese.tokeniser import Morpheme, Token, tokenise
from lexserver.text.japanese.words import Expression, Word, parse
from lexserver.vocabulary.glosses import imported_glosses

_GIVEN = ("PROPN", "NUM", "SYM", "X")


def find(text: str, reader: Reader | None) -> dict[str, list[Found]]:
    sentences = tokenise(text)
    annotator = Annotator(text)
    described: dict[Any, tuple[Found, list[Ruby]]] = {}  # most words come again
    words = []
    chunks: list[Found] = []
    for sentence in sentences:
        found, expressions = parse(sentence)
        chunks += map(_chunk, expressions)
        before, after_number = None, False
        for word, reading in zip(found, read_aloud(sentence, found), strict=True):
            start, end, entry, tokens, form = word.start, word.end, word.entry, word.tokens, word.form
            furigana, source = None, "dictionary"
            if annotator.has_ruby or end - start != len(form):
                reading, furigana, source = annotator.annotate(word, reading)
            pos = tokens[0].morpheme.pos
            use = use_of(word, before) if pos.startswith(PLACED) or after_number else ""
            key = form, entry and entry.id, pos, reading, use, source
            if key not in described:
                morphemes = tuple([token.morpheme for token in tokens])
                about = _described(morphemes, word.stem, entry.id if entry else None, reading, use)
                described[key] = {**about, "reading_from": source}, kana_over(form, reading)
            about, kana = described[key]
            if furigana is None:
                furigana = [(start + first, start + last, own) for first, last, own in kana] if kana else []
            words.append((about, [start, end], furigana))
            before, after_number = word, pos == NUMBER
    if reader:
        _personalise(reader, [about for about, _ in described.values()], chunks)
    uses = matching.find_patterns(sentences)
    return {
        "chunks": chunks,
        "words": [{**about, "span": span, "furigana": kana} for about, span, kana in words],
        "grammar": [matching.shown(use) for use in uses if not use.pattern.basic],
    }


def is_vocabulary(word: Found) -> bool:
    """A name that the dictionary has, as it has 日本, can be looked up like any word."""
    return word["pos"] not in _GIVEN or (word["pos"] == "PROPN" and word["id"] is not None)


@lru_cache(maxsize=2**14)
def _described(
    morphemes: tuple[Morpheme, ...], stem: int, number: int | None, reading: str, use: str
) -> Found:
    """A word, wherever it stands."""
    entry = jmdict.entry(number) if number else None
    form = "".join([each.form for each in morphemes])
    word = Word(0, len(form), entry, [Token(0, 0, each) for each in morphemes], stem, form)
    if entry and reading != word.form and not word.tokens[-1].morpheme.inflection:
        word = replace(word, entry=(entry := entry_read(entry, word.form, reading)))
    pos = universal_tag(word)
    found = {"language": "ja", "lemma": word.lemma, "pos": pos, "id": entry and entry.id, "reading": reading}
    written = word.form if word.stem > 1 else word.tokens[0].morpheme.base
    gloss = short_gloss(entry.id, written, use or pos) if entry and is_vocabulary(found) else None
    return found | {
        "gloss": gloss or None,
        "gloss_language": "en" if gloss else None,
        "p_known": None,
    }


def _chunk(expression: Expression) -> Found:
    entry, words = expression
    return {
        "language": "ja",
        "chunk": entry.headword,
        "kind": kind_of(expression),
        "id": entry.id,
        "reading": entry.readings[0].text,
        "spans": [[word.start, word.end] for word in words],
        "gloss": short_gloss(entry.id, "", "") or None,
        "gloss_language": "en",
        "p_known": None,
    }


def _personalise(reader: Reader, words: list[Found], chunks: list[Found]) -> None:
    """Names and numbers count as known, though their kanji may still need furigana."""
    items = list({word["lemma"] for word in words} | {chunk["chunk"] for chunk in chunks})
    kinds = {chunk["chunk"]: chunk["kind"] for chunk in chunks}
    known = dict(zip(items, predict(*reader, "ja", items, kinds), strict=True))
    own = imported_glosses(*reader, items)
    for found in (*words, *chunks):
        item = found.get("lemma") or found["chunk"]
        is_item = "chunk" in found or is_vocabulary(found)
        found["p_known"] = round(known[item], 3) if is_item else 1.0
        if is_item and item in own:
            found["gloss"], found["gloss_language"] = own[item]
        if "lemma" in found:
            source = found["reading_from"]
            found["needs_furigana"] = source == "author" or (source == "dictionary" and known[item] < KNOWN)
