"""The words, expressions and grammar of a Japanese text."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from lexserver.corpus.decisions import Decision
from lexserver.grammar import matching
from lexserver.learner.knowledge import predict
from lexserver.reader.coverage import KNOWN, Found
from lexserver.reader.japanese.describing import PLACED, kind_of, universal_tag, use_of
from lexserver.reader.japanese.furigana import Annotator, Ruby, kana_over
from lexserver.reader.japanese.glossing import Glosses, glosses
from lexserver.reader.personal import Reader
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.neighbours import Rule, ruled
from lexserver.text.japanese.readings import entry_read, read_aloud
from lexserver.text.japanese.tokeniser import Morpheme, Token, tokenise
from lexserver.text.japanese.words import NUMBER, Expression, Word, parse, wording
from lexserver.vocabulary.glosses import imported_glosses

_GIVEN = ("PROPN", "NUM", "SYM", "X")


@dataclass(eq=False, slots=True)
class _Description:
    """A word, wherever it stands."""

    fields: Found
    kana: list[Ruby]
    glosses: list[Rule]  # for when it has certain neighbours


def find(text: str, decisions: Sequence[Decision], reader: Reader | None) -> dict[str, list[Found]]:
    sentences = tokenise(text)
    words = _Words(text)
    chunks: list[Found] = []
    for sentence in sentences:
        found, expressions = parse(sentence)
        written = wording(sentence)
        words.add(found, read_aloud(sentence, found), written)
        chunks += [_chunk(expression, written) for expression in expressions]
    chunks = _obeying(decisions, chunks)
    if reader:
        _personalise(reader, list(words.distinct.values()), chunks)
    uses = matching.find_patterns(sentences)
    return {
        "chunks": chunks,
        "words": [{**about, "span": span, "furigana": kana} for about, span, kana in words.placed],
        "grammar": [matching.shown(use) for use in uses if not use.pattern.basic],
    }


class _Words:
    """A text's words. Most come again, so what is said of one is kept apart from where it stands."""

    def __init__(self, text: str) -> None:
        self._annotator = Annotator(text)
        self.distinct: dict[tuple[_Description, str, str], Found] = {}
        self.placed: list[tuple[Found, list[int], list[Ruby]]] = []

    def add(self, words: list[Word], readings: list[str], written: str) -> None:
        annotator, before, after_number = self._annotator, None, False
        for word, reading in zip(words, readings, strict=True):
            start, tokens, furigana, source = word.start, word.tokens, None, "dictionary"
            if annotator.has_ruby or word.end - start != len(word.form):
                reading, furigana, source = annotator.annotate(word, reading)
            pos = tokens[0].morpheme.pos
            use = use_of(word, before) if after_number or pos.startswith(PLACED) else ""
            morphemes = tuple([token.morpheme for token in tokens])
            about = _described(morphemes, word.stem, word.entry.id if word.entry else None, reading, use)
            gloss = ruled(about.glosses, written, word.place, word.place + len(word.form))
            if (key := (about, gloss, source)) not in self.distinct:
                self.distinct[key] = (
                    about.fields | {"reading_from": source} | ({"gloss": gloss} if gloss else {})
                )
            if furigana is None:
                furigana = [(start + first, start + last, own) for first, last, own in about.kana]
            self.placed.append((self.distinct[key], [start, word.end], furigana))
            before, after_number = word, pos == NUMBER


def is_vocabulary(word: Found) -> bool:
    """A name that the dictionary has, as it has 日本, can be looked up like any word."""
    return word["pos"] not in _GIVEN or (word["pos"] == "PROPN" and word["id"] is not None)


@lru_cache(maxsize=2**14)
def _described(
    morphemes: tuple[Morpheme, ...], stem: int, number: int | None, reading: str, use: str
) -> _Description:
    entry = jmdict.entry(number) if number else None
    form = "".join([each.form for each in morphemes])
    if entry and reading != form and not morphemes[stem - 1].inflection:
        entry = entry_read(entry, form, reading)
    word = Word(0, len(form), entry, [Token(0, 0, each) for each in morphemes], stem, form)
    lemma, pos = word.lemma, universal_tag(word)
    fields = {"language": "ja", "lemma": lemma, "pos": pos, "id": entry and entry.id, "reading": reading}
    gloss, beside = Glosses("", [])
    if entry and is_vocabulary(fields):
        written = form if stem > 1 else morphemes[0].base
        gloss, beside = glosses(entry.id, lemma, morphemes[0].pos, written, use or pos)
    fields |= {"gloss": gloss or None, "gloss_language": "en" if gloss else None, "p_known": None}
    return _Description(fields, kana_over(form, reading), beside)


def _chunk(expression: Expression, written: str) -> Found:
    entry, words = expression
    gloss, beside = glosses(entry.id, entry.headword, words[0].tokens[0].morpheme.pos)
    return {
        "language": "ja",
        "chunk": entry.headword,
        "kind": kind_of(expression),
        "id": entry.id,
        "reading": entry.readings[0].text,
        "spans": [[word.start, word.end] for word in words],
        "gloss": ruled(beside, written, words[0].place, words[-1].place + len(words[-1].form))
        or gloss
        or None,
        "gloss_language": "en",
        "p_known": None,
    }


def _obeying(decisions: Sequence[Decision], chunks: list[Found]) -> list[Found]:
    rejected = {each.chunk for each in decisions if each.verdict == "rejected"}
    glossed = {each.chunk: {"gloss": each.gloss} for each in decisions if each.gloss}
    return [chunk | glossed.get(chunk["chunk"], {}) for chunk in chunks if chunk["chunk"] not in rejected]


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
