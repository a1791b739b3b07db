"""The chunks and words of an English text."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexserver.corpus.decisions import Decision
from lexserver.errors import TooLargeError, UserError
from lexserver.reader.chunks import lexicon as columns
from lexserver.reader.chunks.language import other_language
from lexserver.reader.chunks.lexicon import shipped_lexicon
from lexserver.reader.chunks.matching import find_candidates
from lexserver.reader.chunks.passage import read_passage
from lexserver.reader.chunks.selection import without_overlaps
from lexserver.text.english.analysis import Analysis, analyse

MOST_CHARACTERS = 1_000_000


def highlight(text: str, language: str | None = None, decisions: Sequence[Decision] = ()) -> dict[str, Any]:
    """Offsets are code points of `text`, one span a word. Chunks are in order of their first word."""
    _check(text, language)
    analysis = analyse(text)
    passage = read_passage(text, analysis)
    lexicon = shipped_lexicon()
    found = find_candidates(passage, lexicon)
    found = found.where(found.facts[:, columns.PHRASEBOOK] > 0)
    tokens = [[place for place in row if place] for row in found.places.tolist()]
    chunks = []
    for number in sorted(without_overlaps((n, tokens[n]) for n in np.argsort(-found.sizes).tolist())):
        entry = lexicon.entry(found.entries[number])
        spans = [[int(passage.starts[token]), int(passage.ends[token])] for token in tokens[number]]
        chunks.append(
            {"chunk": entry.chunk, "kind": entry.kind, "spans": spans, "gloss": entry.gloss, "p_known": None}
        )
    return {"language": "en", "chunks": chunks, "words": _words(analysis)}


def _check(text: str, language: str | None) -> None:
    if language not in (None, "en"):
        raise UserError("unsupported-language", "Only English can be highlighted. Set the language to “en”.")
    if len(text) > MOST_CHARACTERS:
        raise TooLargeError(
            "text-too-long",
            f"The text has {len(text):,} characters, and the limit is {MOST_CHARACTERS:,}. Send it in parts.",
        )
    if not text.strip():
        raise UserError("empty-text", "There is no text to read. Paste or type some English.")
    if other := other_language(text):
        raise UserError(
            "not-english",
            f"This text seems to be in {other}. Only English is highlighted: try an English text.",
        )


def _words(analysis: Analysis) -> list[dict[str, Any]]:
    lemmas = [word.lemma if any(map(str.isalpha, word.form)) else "" for word in analysis.words]
    tokens = zip(analysis.word_ids.tolist(), analysis.starts.tolist(), analysis.ends.tolist(), strict=True)
    return [
        {"lemma": lemmas[word], "span": [start, end], "gloss": None, "p_known": None}
        for word, start, end in tokens
        if lemmas[word]
    ]
