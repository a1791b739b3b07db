"""The card that explains a chunk."""

from collections.abc import Sequence
from typing import Any

from lexserver.corpus.decisions import Decision
from lexserver.errors import NotFoundError
from lexserver.reader.chunks.lexicon import shipped_lexicon
from lexserver.reader.highlight import highlight


def chunk_card(chunk: str, decisions: Sequence[Decision] = ()) -> dict[str, Any]:
    number = shipped_lexicon().find(chunk)
    if number is None:
        raise NotFoundError("unknown-chunk", f"“{chunk}” is not a known chunk. Look it up in Explore.")
    entry = shipped_lexicon().entry(number)
    examples = []
    if entry.example:
        spans = [found["spans"] for found in highlight(entry.example)["chunks"] if found["chunk"] == chunk]
        examples.append({"text": entry.example, "spans": spans[0] if spans else [], "source": entry.source})
    fields = {name: getattr(entry, name) for name in ("chunk", "kind", "gloss", "pattern", "source")}
    return {**fields, "frequency": 0, "examples": examples}
