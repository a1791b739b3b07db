"""The chunks and words of an English text."""

from collections.abc import Sequence
from typing import Any

from lexserver.corpus.decisions import Decision
from lexserver.reader.chunks.finding import find_chunks
from lexserver.reader.chunks.passage import read_passage
from lexserver.reader.chunks.rulings import rulings_of
from lexserver.reader.coverage import Found
from lexserver.reader.personal import Reader, personalise
from lexserver.text.english.analysis import Analysis, analyse


def find(text: str, decisions: Sequence[Decision], reader: Reader | None) -> dict[str, list[Found]]:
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
    return {"chunks": chunks, "words": _words(analysis, personal), "grammar": []}


def _words(analysis: Analysis, personal: list[dict[str, Any]]) -> list[dict[str, Any]]:
    distinct = [
        {"lemma": word.lemma, "pos": word.pos, **fields} if any(map(str.isalpha, word.form)) else None
        for word, fields in zip(analysis.words, personal, strict=True)
    ]
    tokens = zip(analysis.word_ids.tolist(), analysis.starts.tolist(), analysis.ends.tolist(), strict=True)
    return [dict(word, span=[start, end]) for number, start, end in tokens if (word := distinct[number])]
