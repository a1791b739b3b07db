"""JMdict's entries, and the way to them from a spelling or a reading."""

from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from pathlib import Path

from msgspec import Struct
from msgspec.json import Decoder

from lexserver.arrays import Lines, load_array
from lexserver.cache import ReadOnlyDatabase, once
from lexserver.text.artefacts import JMDICT
from lexserver.text.japanese.script import fold

FILE = "jmdict.sqlite"
USUALLY_KANA = "usually kana"


class _Stored(Struct, frozen=True, array_like=True, gc=False):
    """A text brings in hundreds of entries, which the garbage collector need never visit."""


class Form(_Stored, frozen=True):
    """A spelling or a reading."""

    text: str
    common: bool
    notes: tuple[str, ...]  # such as "irregular", from data/japanese/jmdict-tags.tsv
    only: tuple[str, ...] | None  # the spellings that a reading goes with, if not all


class Sense(_Stored, frozen=True):
    glosses: tuple[str, ...]
    pos: tuple[str, ...]  # JMdict's codes, such as v5k
    notes: tuple[str, ...]  # usage, field and dialect
    remark: str
    only: tuple[str, ...] | None  # the spellings and readings that have this sense, if not all


class Entry(_Stored, frozen=True):
    id: int
    zipf: float  # log10 of its uses in a billion words, in all its forms
    jlpt: int | None  # 5 for N5. The lists have gaps, so an unlisted word may still be easy.
    spellings: tuple[Form, ...]
    readings: tuple[Form, ...]
    senses: tuple[Sense, ...]

    @property
    def forms(self) -> tuple[Form, ...]:
        return self.spellings + self.readings

    @property
    def common(self) -> bool:
        return any(form.common for form in self.forms)

    @property
    def headword(self) -> str:
        """As it is usually written."""
        if self.spellings and USUALLY_KANA not in self.senses[0].notes:
            return self.spellings[0].text
        return max(self.readings, key=attrgetter("common")).text  # カラオケ, though からオケ is listed first

    @property
    def pos(self) -> set[str]:
        return {code for sense in self.senses for code in sense.pos}

    def readings_of(self, spelling: str) -> list[str]:
        return [form.text for form in self.readings if form.only is None or spelling in form.only]


class _Entries:
    """A line of JSON each, in order of id. A mapped file gives one several times sooner than SQLite."""

    def __init__(self, folder: Path) -> None:
        self._ids = load_array(folder, "ids").data
        self._lines = Lines(folder, "records")
        self._decode = Decoder(Entry).decode

    def __getitem__(self, number: int) -> Entry:
        place = bisect_left(self._ids, number)
        if place == len(self._ids) or self._ids[place] != number:
            raise KeyError(number)
        return self._decode(self._lines[place])

    def __iter__(self) -> Iterator[Entry]:
        return map(self._decode, self._lines)


@lru_cache(maxsize=2**13)
def entry(number: int) -> Entry:
    return _entries()[number]


def find(text: str) -> list[Entry]:
    """The entries with this spelling or reading, those likeliest to be written so first."""
    rows = database().execute("SELECT entry FROM forms WHERE key = ? ORDER BY zipf DESC", (fold(text),))
    return [entry(number) for (number,) in rows]


def every_entry() -> Iterator[Entry]:
    return iter(_entries())


@once
def database() -> ReadOnlyDatabase:
    """`forms (key, entry, zipf, known)`.

    A form's key is made by `fold`. Its `zipf` is for the word written so, and `known` for written or read so.
    """
    return ReadOnlyDatabase(JMDICT.folder() / FILE)


@once
def _entries() -> _Entries:
    return _Entries(JMDICT.folder())
