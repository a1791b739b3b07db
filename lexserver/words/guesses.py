"""What someone may have meant by a reading or a spelling that is not quite right."""

from collections.abc import Callable, Iterable
from itertools import permutations
from typing import NamedTuple

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.trie import trie

MOST_GUESSES = 20
_FAMILIAR = 3.0  # the zipf from which words begin to be known by heart
_KNOWN_BETTER = 0.95  # the rest only settles ties

Reason = str | Callable[[], str]  # a costly one is worded only if it is shown


class Guess(NamedTuple):
    entry: int  # its id in JMdict
    spelling: str
    reading: str  # the right one
    score: float  # log10 P(typed | word) + the word's zipf: comparable with an exact match's zipf
    reason: Reason

    @property
    def why(self) -> str:
        return worded(self.reason)


def worded(reason: Reason) -> str:
    return reason if isinstance(reason, str) else reason()


def best_of_each(guesses: Iterable[Guess]) -> list[Guess]:
    """One guess an entry, best first."""
    best: dict[int, Guess] = {}
    for guess in sorted(guesses, key=lambda guess: -guess.score):
        best.setdefault(guess.entry, guess)
    return list(best.values())


def misread_zipf(zipf: float) -> float:
    """How often a word is met by someone who cannot read it. A commoner one is also better known."""
    return zipf - _KNOWN_BETTER * max(zipf - _FAMILIAR, 0)


def listed(keys: Iterable[str], frequency: str = "zipf") -> list[tuple[str, int, float]]:
    """The folded forms that JMdict has, each with an entry's id and a frequency column of `forms`."""
    query = f"SELECT key, entry, {frequency} FROM forms WHERE key = ?"
    return [
        row for key in sorted(filter(trie().has, keys)) for row in jmdict.database().execute(query, (key,))
    ]


def confusions(table: str) -> dict[str, dict[str, float]]:
    """Each character's partners in a table of groups, with the chance of the first row to pair them."""
    partners: dict[str, dict[str, float]] = {}
    for row in read_table(paths.DATA / "japanese" / table):
        for group in row["groups"].split():
            for one, other in permutations(group, 2):
                partners.setdefault(one, {}).setdefault(other, float(row["chance"]))
    return partners
