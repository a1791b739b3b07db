"""What every way of finding a word shares: the index, and the form that a result takes."""

from typing import NamedTuple

from lexserver.cache import ReadOnlyDatabase, once
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.trie import trie
from lexserver.words.artefacts import SEARCH
from lexserver.words.guesses import Reason

FILE = "search.sqlite"
# A whole word counts as this many tenfold steps commoner than a word that is only begun or guessed at.
WHOLE = 2.0


class Match(NamedTuple):
    entry: int
    score: float  # the word's Zipf frequency, less the log of how unlikely it is to be typed so
    kind: str  # see `models.Word.match`
    why: Reason
    form: str = ""  # the spelling or reading that matched, folded
    reading: str = ""  # the reading, if both did
    sense: int | None = None


def listed(key: str) -> list[tuple[int, float]]:
    """The entries with this form, and how well each is known by it."""
    query = "SELECT entry, known FROM forms WHERE key = ?"
    return jmdict.database().execute(query, (key,)).fetchall() if trie().has(key) else []


@once
def index() -> ReadOnlyDatabase:
    return ReadOnlyDatabase(SEARCH.folder() / FILE)
