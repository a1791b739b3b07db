"""JMdict's entries, and the way to them from a spelling or a reading."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.json import Decoder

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
        in_kana = not self.spellings or USUALLY_KANA in self.senses[0].notes
        return (self.readings if in_kana else self.spellings)[0].text

    @property
    def pos(self) -> set[str]:
        return {code for sense in self.senses for code in sense.pos}

    def readings_of(self, spelling: str) -> list[str]:
        return [form.text for form in self.readings if form.only is None or spelling in form.only]


_entry = Decoder(Entry).decode


@lru_cache(maxsize=2**13)
def entry(number: int) -> Entry:
    return _entry(database().execute("SELECT entry FROM entries WHERE id = ?", (number,)).fetchone()[0])


def find(text: str) -> list[Entry]:
    """The entries with this spelling or reading, those likeliest to be written so first."""
    rows = database().execute("SELECT entry FROM forms WHERE key = ? ORDER BY zipf DESC", (fold(text),))
    return [entry(number) for (number,) in rows]


def every_entry(where: str = "1") -> Iterator[Entry]:
    """`where` is a condition on the columns `zipf`, `jlpt` and `common`."""
    return (_entry(row) for (row,) in database().execute(f"SELECT entry FROM entries WHERE {where}"))


@once
def database() -> ReadOnlyDatabase:
    """`entries (id, zipf, jlpt, common, entry)`, and `forms (key, entry, zipf, known)`.

    A form's key is made by `fold`. Its `zipf` is for the word written so, and `known` for written or read so.
    """
    return ReadOnlyDatabase(JMDICT.folder() / FILE)
