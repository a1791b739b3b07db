"""How much of a text its reader knows, and which items would add most to that."""

from collections import Counter
from typing import Any, NamedTuple

from lexserver.reader.layout import COLLOCATION, GRAMMAR, Chunk

COMFORTABLE = 0.95  # of running words
KNOWN = 0.5  # an item less likely than this to be known is glossed

Found = dict[str, Any]  # a word or a chunk, as `highlight` answers


class Coverage(NamedTuple):
    words: int
    known: int
    # Each different item as {item, uses, words}: the most used first, then the nearest to being known.
    items: list[dict[str, Any]]


def is_unknown(found: Found) -> bool:
    return found["p_known"] is not None and found["p_known"] < KNOWN


def is_unit(chunk: Chunk) -> bool:
    """Whether a chunk is known or glossed as a whole. The words of any other stand for themselves."""
    return chunk["kind"] not in (COLLOCATION, GRAMMAR) and bool(chunk["gloss"])


def free_words(words: list[Found], chunks: list[Chunk]) -> list[Found]:
    taken = {start for chunk in chunks if is_unit(chunk) for start, _ in chunk["spans"]}
    return [word for word in words if word["span"][0] not in taken]


def coverage(free: list[Found], chunks: list[Chunk]) -> Coverage:
    """`free` are the words that `free_words` leaves."""
    known = {word["lemma"]: word["p_known"] for word in free}
    uses = Counter([word["lemma"] for word in free])
    covers = uses.copy()
    for chunk in filter(is_unit, chunks):
        known[chunk["chunk"]] = chunk["p_known"]
        uses[chunk["chunk"]] += 1
        covers[chunk["chunk"]] += len(chunk["spans"])
    ranked = sorted(known, key=lambda item: (-uses[item], -known[item]))
    return Coverage(
        covers.total(),
        sum(count for item, count in covers.items() if known[item] >= KNOWN),
        [{"item": item, "uses": uses[item], "words": covers[item]} for item in ranked],
    )
