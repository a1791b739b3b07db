"""Chunks and concordance lines as TSV, CSV or JSON."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal

from lexserver.corpus.decisions import Decision
from lexserver.corpus.table import Chunk
from lexserver.tables import delimited

Format = Literal["tsv", "csv", "json"]

MEDIA_TYPES = {"tsv": "text/tab-separated-values", "csv": "text/csv", "json": "application/json"}
CHUNK_COLUMNS = (*Chunk._fields, "verdict", "gloss")


def chunk_rows(chunks: Iterable[Chunk], decisions: Sequence[Decision]) -> Iterator[tuple[Any, ...]]:
    decided = {decision.pattern: (decision.verdict, decision.gloss) for decision in decisions}
    return ((*chunk, *decided.get(chunk.pattern, (None, ""))) for chunk in chunks)


def exported(columns: Sequence[str], rows: Iterable[Sequence[Any]], kind: Format) -> Iterator[str]:
    if kind == "json":
        yield "["
        for number, row in enumerate(rows):
            yield (
                ("," if number else "")
                + "\n"
                + json.dumps(dict(zip(columns, row, strict=True)), ensure_ascii=False)
            )
        yield "\n]\n"
        return
    if kind == "csv":
        yield "\ufeff"  # without it, Excel misreads UTF-8
    yield from delimited(columns, rows, "," if kind == "csv" else "\t")
