"""What someone may have meant by a reading or a spelling that is not quite right."""

from collections.abc import Iterable
from typing import NamedTuple


class Guess(NamedTuple):
    entry: int  # its id in JMdict
    spelling: str
    reading: str  # the right one
    score: float  # log10 P(typed | word) + the word's zipf: comparable with an exact match's zipf
    why: str


def best_of_each(guesses: Iterable[Guess]) -> list[Guess]:
    """One guess an entry, best first."""
    best: dict[int, Guess] = {}
    for guess in sorted(guesses, key=lambda guess: -guess.score):
        best.setdefault(guess.entry, guess)
    return list(best.values())
