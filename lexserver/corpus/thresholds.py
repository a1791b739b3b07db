"""How much evidence a chunk needs."""

from typing import NamedTuple

LARGE_TOKENS = 60_000_000


class Thresholds(NamedTuple):
    frequency: int
    spread: int
    normalised_mi: float = 2.0
    # The paper's two tests. They colour a chunk, and only unguarded growth depends on them.
    mi: float = 3.0
    conditional_probability: float = 0.1


def default_thresholds(tokens: int, documents: int) -> Thresholds:
    """A small corpus cannot be asked for as much as a large one.

    Past `LARGE_TOKENS` the thresholds are rates, or ever more accidents and copied passages would pass.
    """
    frequency = 2 + (tokens >= 10_000) + 2 * (tokens >= 1_000_000)
    spread = 1 + (documents >= 20) + (documents >= 500)
    scale = max(tokens / LARGE_TOKENS, 1)
    # A few huge documents cannot give a wide spread.
    return Thresholds(int(frequency * scale), max(spread, min(int(spread * scale), documents // 500)))
