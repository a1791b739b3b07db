"""The chunks and words of an English text."""

from collections.abc import Sequence
from typing import Any

from lexserver.corpus.decisions import Decision
from lexserver.errors import TooLargeError, UserError
from lexserver.reader.chunks.finding import find_chunks
from lexserver.reader.chunks.passage import read_passage
from lexserver.reader.chunks.rulings import rulings_of
from lexserver.reader.personal import Reader, personalise
from lexserver.text.english.analysis import Analysis, analyse
from lexserver.text.english.language import other_language

MOST_CHARACTERS = 1_000_000


def highlight(
    text: str, language: str | None = None, decisions: Sequence[Decision] = (), reader: Reader | None = None
) -> dict[str, Any]:
    """Offsets are code points of `text`, one span a word. Chunks are in order of their first word.

    Without a reader, nothing has a `p_known`, and only chunks have glosses.
    """
    _check(text, language)
    analysis = analyse(text)
    passage = read_passage(text, analysis)
    starts, ends = passage.starts.tolist(), passage.ends.tolist()
    chunks = [
        {
            "chunk": entry.chunk,
            "kind": entry.kind,
            "spans": [[starts[token], ends[token]] for token in tokens],
            "gloss": entry.gloss or None,
            "p_known": None,
        }
        for tokens, entry, _ in find_chunks(passage, rulings_of(tuple(decisions)))
    ]
    unread = {"gloss": None, "p_known": None}
    personal = personalise(reader, analysis.words, chunks) if reader else [unread] * len(analysis.words)
    return {"language": "en", "chunks": chunks, "words": _words(analysis, personal)}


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


def _words(analysis: Analysis, personal: list[dict[str, Any]]) -> list[dict[str, Any]]:
    distinct = [
        {"lemma": word.lemma, "pos": word.pos, **fields} if any(map(str.isalpha, word.form)) else None
        for word, fields in zip(analysis.words, personal, strict=True)
    ]
    tokens = zip(analysis.word_ids.tolist(), analysis.starts.tolist(), analysis.ends.tolist(), strict=True)
    return [dict(word, span=[start, end]) for number, start, end in tokens if (word := distinct[number])]
