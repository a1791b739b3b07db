"""Choosing among candidates that compete for the same words."""

from collections.abc import Iterable


def without_overlaps(candidates: Iterable[tuple[int, list[int]]]) -> list[int]:
    """Given numbered candidates' tokens, best first, the numbers of those that stay.

    One chunk may lie in another's gap, but two never share a word or interleave.
    """
    kept = []
    owners: dict[int, list[int]] = {}
    for number, tokens in candidates:
        if not owners.keys().isdisjoint(tokens):
            continue
        first, last = tokens[0], tokens[-1]
        inside = (owners[token] for token in range(first, last) if token in owners)
        if all(first < other[0] and other[-1] < last for other in inside):
            kept.append(number)
            owners.update(dict.fromkeys(tokens, tokens))
    return kept
