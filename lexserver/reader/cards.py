"""The card that explains a chunk: its meaning, its pattern, and lines that show it in use."""

from collections.abc import Sequence
from typing import Any

from lexserver.corpus.decisions import Decision
from lexserver.errors import NotFoundError
from lexserver.reader.chunks.describing import corpus_frequency, describe
from lexserver.reader.chunks.examples import corpus_lines, uses_in
from lexserver.reader.chunks.rulings import rulings_of

MOST_EXAMPLES = 4


def chunk_card(chunk: str, decisions: Sequence[Decision] = ()) -> dict[str, Any]:
    """`chunk` is a name that `highlight` gave. `frequency` is its count in the reference corpus, roughly."""
    chunk = " ".join(chunk.split())
    rulings = rulings_of(tuple(decisions))
    entry = describe(chunk, rulings)
    if entry is None:
        raise NotFoundError(
            "unknown-chunk", f"“{chunk}” is not a chunk that we know. Look its words up in Explore."
        )

    own = [(entry.example, entry.source)] if entry.example else []
    uses = uses_in([*own, *corpus_lines(chunk)], chunk, rulings)
    examples = [{"text": use.text, "spans": use.spans, "source": use.source} for use in uses]
    if own and not (uses and uses[0].text == entry.example):
        # It may show another wording of the same pattern.
        examples.insert(0, {"text": entry.example, "spans": [], "source": entry.source})
    kinds = [use.kind for use in uses]
    decision = rulings.on(chunk)
    return {
        "chunk": chunk,
        "kind": max(kinds, key=kinds.count, default=entry.kind),
        "gloss": (decision and decision.gloss) or entry.gloss,
        "pattern": entry.pattern,
        "source": entry.source,
        "frequency": corpus_frequency(chunk),
        "examples": examples[:MOST_EXAMPLES],
    }
