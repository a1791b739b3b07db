"""The chunks and words of an English text."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lexserver.corpus.decisions import Decision
from lexserver.reader.chunks.finding import find_chunks
from lexserver.reader.chunks.passage import read_passage
from lexserver.reader.chunks.rulings import rulings_of
from lexserver.reader.coverage import Found
from lexserver.reader.personal import Reader, personalise
from lexserver.text.english.analysis import Analysis, analyse
from lexserver.vocabulary.glosses import OPEN_CLASSES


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
    analysis = _with_names_settled(analysis)
    unread = {"gloss": None, "p_known": None}
    personal = personalise(reader, analysis.words, chunks) if reader else [unread] * len(analysis.words)
    return {"chunks": chunks, "words": _words(analysis, personal), "grammar": []}


def _with_names_settled(analysis: Analysis) -> Analysis:
    """The tagger may take "Cartwright laughed" for a plain word, but "said Cartwright" shows what it is."""
    words, ids = analysis.words, analysis.word_ids
    is_name = np.array([word.pos == "PROPN" for word in words], bool)[ids]
    # Only a name that stands alone is proof: "the National Food Survey" is none about "Food".
    is_proof = is_name & ~np.roll(is_name, 1) & ~np.roll(is_name, -1) & (analysis.opens_sentence == 0)
    names = {words[number].form: words[number] for number in set(ids[is_proof].tolist())}
    forms = {word.form for word in words}
    names = {form: name for form, name in names.items() if form.lower() not in forms}
    return analysis._replace(
        words=[names.get(word.form, word) if word.pos in OPEN_CLASSES else word for word in words]
    )


def _words(analysis: Analysis, personal: list[dict[str, Any]]) -> list[dict[str, Any]]:
    distinct = [
        {"lemma": word.lemma, "pos": word.pos, **fields} if any(map(str.isalpha, word.form)) else None
        for word, fields in zip(analysis.words, personal, strict=True)
    ]
    tokens = zip(analysis.word_ids.tolist(), analysis.starts.tolist(), analysis.ends.tolist(), strict=True)
    return [dict(word, span=[start, end]) for number, start, end in tokens if (word := distinct[number])]
