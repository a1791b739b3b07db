"""The chunks of a word or phrase: from the mined table where that suffices, and grown live where not."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from lexserver.corpus.catalogue import Corpus
from lexserver.corpus.decisions import Decision
from lexserver.corpus.table import Chunk, ChunkTable
from lexserver.corpus.thresholds import Thresholds, default_thresholds
from lexserver.errors import UserError
from lexserver.explorer.family import collocate, family_tree
from lexserver.explorer.lookup import other_readings, typed_pattern

Mode = Literal["guarded", "paper"]
Measure = Literal[
    "score",
    "frequency",
    "spread",
    "normalised_mi",
    "mi",
    "conditional_probability",
    "log_likelihood",
    "log_dice",
]
PartOfSpeech = Literal[
    "NOUN",
    "VERB",
    "ADJ",
    "ADV",
    "ADP",
    "AUX",
    "PRON",
    "DET",
    "NUM",
    "PART",
    "CCONJ",
    "SCONJ",
    "INTJ",
    "PROPN",
]

_PASSES = {(True, True): "both", (True, False): "probability", (False, True): "mi", (False, False): None}


class Question(NamedTuple):
    word: str
    pos: PartOfSpeech | None = None
    mode: Mode = "guarded"
    thresholds: dict[str, float] | None = None  # those that differ from the corpus's defaults
    sort: Measure = "score"
    limit: int = 100


def explore(corpus: Corpus, question: Question, decisions: Sequence[Decision] = ()) -> dict[str, Any]:
    pattern = typed_pattern(corpus, question.word)
    defaults = default_thresholds(corpus.summary["tokens"], corpus.summary["documents"])
    thresholds = defaults._replace(**question.thresholds or {})  # type: ignore[arg-type]
    table = _passing(
        _candidates(corpus, pattern, question.mode, thresholds, defaults), question.mode, thresholds
    )
    if question.pos and " " not in pattern:
        table = _used_as(table, pattern, question.pos)
    chunks = list(table.take(np.argsort(-table.figures[question.sort], kind="stable")[: question.limit]))

    total, borrowed = len(table), False
    if " " in pattern:  # the phrase itself comes first, whatever its figures
        own, borrowed = _own_figures(corpus, pattern)
        total += len(own) - (pattern in table.column("pattern"))
        chunks = [*own, *(chunk for chunk in chunks if chunk.pattern != pattern)][: question.limit]

    decided = {decision.pattern: decision for decision in decisions}
    parents, steps = family_tree(chunks, pattern)
    return {
        "corpus": corpus.name,
        "pattern": pattern,
        "see_also": other_readings(corpus, question.word, pattern),
        "thresholds": thresholds._asdict(),
        "total": total,
        "chunks": [
            {
                **chunk._asdict(),
                "parent": parents[chunk.pattern],
                "collocate": collocate(chunk, pattern),
                "passes": _PASSES[
                    chunk.conditional_probability >= thresholds.conditional_probability,
                    chunk.mi >= thresholds.mi,
                ],
                "borrowed": borrowed and chunk.pattern == pattern,
                "verdict": decision.verdict if (decision := decided.get(chunk.pattern)) else None,
                "gloss": decision.gloss if decision else "",
            }
            for chunk in chunks
        ],
        "steps": steps,
    }


def _candidates(
    corpus: Corpus, pattern: str, mode: Mode, thresholds: Thresholds, defaults: Thresholds
) -> ChunkTable:
    if mode == "paper":
        if not corpus.has_text:
            raise UserError(
                "needs-text",
                "The paper's method grows chunks from text. Choose “starter” or your own corpus.",
            )
        return corpus.miner.grown_from(pattern, thresholds, guarded=False)
    mined = corpus.table.containing(pattern)
    is_looser = any(
        getattr(thresholds, name) < getattr(defaults, name)
        for name in ("frequency", "spread", "normalised_mi")
    )
    if not corpus.has_text or not is_looser:
        return mined
    # The table grew from each chunk's rarest word, so it has some that cannot be reached from this one.
    known = set(mined.column("pattern"))
    grown = corpus.miner.grown_from(pattern, thresholds, guarded=True)
    new = [row for row, each in enumerate(grown.column("pattern")) if each not in known]
    return ChunkTable.merged([mined, grown.take(new)])


def _passing(table: ChunkTable, mode: Mode, thresholds: Thresholds) -> ChunkTable:
    if mode == "paper":
        return table
    figures = table.figures
    passes = (figures["frequency"] >= thresholds.frequency) & (figures["spread"] >= thresholds.spread)
    return table.take(np.flatnonzero(passes & (figures["normalised_mi"] >= thresholds.normalised_mi)))


def _used_as(table: ChunkTable, term: str, pos: str) -> ChunkTable:
    wanted = {(term, pos), (term, "AUX")} if pos == "VERB" else {(term, pos)}
    rows = enumerate(zip(table.column("pattern"), table.column("tags"), strict=True))
    return table.take(
        [
            row
            for row, (terms, tags) in rows
            if not wanted.isdisjoint(zip(terms.split(" "), tags.split(" "), strict=True))
        ]
    )


def _own_figures(corpus: Corpus, pattern: str) -> tuple[list[Chunk], bool]:
    """A phrase's row, if it occurs, and whether that had to be counted in another corpus's text."""
    mined = corpus.table.containing(pattern)
    if pattern in (patterns := mined.column("pattern")):
        return list(mined.take([patterns.index(pattern)])), False
    return list(corpus.miner.measured(pattern)), not corpus.has_text
