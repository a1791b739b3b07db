"""A table of chunks with their figures, best first. It stands alone: the reference table has no corpus."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array, load_array, save_arrays, save_strings


class Chunk(NamedTuple):
    chunk: str  # its commonest wording, with `_` for a slot: "in terms of"
    pattern: str  # its terms: "in term of"
    tags: str  # the Universal tag of each term in that wording: "ADP NOUN ADP"
    shape: str  # "prepositional phrase"
    frequency: int
    spread: int  # documents
    score: float
    normalised_mi: float
    mi: float
    conditional_probability: float
    log_likelihood: float
    log_dice: float
    fixedness: float  # the share of occurrences that have the commonest wording
    gap_entropy: float  # of the tags in its slot, in bits


LABELS = Chunk._fields[:4]
FIGURES = np.dtype(
    [(name, np.int32 if name in ("frequency", "spread") else np.float32) for name in Chunk._fields[4:]]
)


class _Labels:
    """Rows of labels as one text. Splitting it all would take longer than most look-ups do."""

    def __init__(self, text: bytes) -> None:
        self._text, self._bytes = text, np.frombuffer(text, np.uint8)
        marks = np.flatnonzero(self._bytes <= ord("\n"))
        self._ends = marks[self._bytes[marks] >= ord("\t")].reshape(-1, len(LABELS))  # of each label
        self._starts = np.concatenate(([0], self._ends[:, -1] + 1))

    def __iter__(self) -> Iterator[str]:
        return iter(self._text.decode().split("\n")[:-1])

    def take(self, rows: Array) -> list[str]:
        spans = zip(self._starts[rows].tolist(), self._ends[rows, -1].tolist(), strict=True)
        return [self._text[start:end].decode() for start, end in spans]

    def rows_with(self, terms: str) -> Array:
        text, row_ends = self._patterns
        wanted, found, at = f" {terms} ".encode(errors="surrogatepass"), [], -1
        while (at := text.find(wanted, at + 1)) >= 0:
            found.append(at)
        return np.unique(np.searchsorted(row_ends, found, "right"))

    @cached_property
    def _patterns(self) -> tuple[bytes, Array]:
        """Every pattern with a space on each side, and where each row ends."""
        starts, ends = self._ends[:, 0], self._ends[:, 1] + 1
        lengths = np.diff(np.column_stack((starts, ends)).ravel(), prepend=0)
        is_pattern = np.repeat(np.arange(len(lengths)) % 2 == 1, lengths)
        text = self._bytes[: len(is_pattern)][is_pattern].tobytes()
        return text.replace(b"\t", b" "), np.cumsum(ends - starts)


class ChunkTable:
    def __init__(self, labels: list[str] | _Labels, figures: Array) -> None:
        self._labels = labels  # each row's, joined by tabs
        self.figures = figures

    @classmethod
    def of(cls, chunks: Iterable[Chunk]) -> "ChunkTable":
        rows = list(chunks)
        figures = np.array([row[len(LABELS) :] for row in rows], FIGURES)
        return cls(["\t".join(row[: len(LABELS)]) for row in rows], figures)  # type: ignore[arg-type]

    @classmethod
    def merged(cls, tables: list["ChunkTable"]) -> "ChunkTable":
        """One ranking, with each pattern once."""
        labels = [label for table in tables for label in table._labels]
        whole = cls(labels, np.concatenate([np.empty(0, FIGURES), *(table.figures for table in tables)]))
        patterns = whole.column("pattern")
        firsts: dict[str, int] = {}
        for row in np.argsort(-whole.figures["score"], kind="stable").tolist():
            firsts.setdefault(patterns[row], row)
        return whole.take(list(firsts.values()))

    @classmethod
    def load(cls, folder: Path) -> "ChunkTable":
        return cls(_Labels((folder / "chunk_labels.txt").read_bytes()), load_array(folder, "chunk_figures"))

    def save(self, folder: Path, language: str, tokens: int, documents: int) -> None:
        """Store the table, with the size of the corpus that its figures come from."""
        sizes = {"language": language, "tokens": tokens, "documents": documents, "chunks": len(self)}
        (folder / "sizes.json").write_text(json.dumps(sizes), encoding="utf-8")
        save_strings(folder, chunk_labels=self._labels)
        save_arrays(folder, chunk_figures=self.figures)

    def __len__(self) -> int:
        return len(self.figures)

    def __iter__(self) -> Iterator[Chunk]:
        columns = (self.figures[name] for name in FIGURES.names or ())
        rounded = (
            each.tolist() if each.dtype.kind == "i" else each.astype(float).round(3).tolist()
            for each in columns
        )
        for labels, *figures in zip(self._labels, *rounded, strict=True):
            yield Chunk._make((*labels.split("\t"), *figures))

    def column(self, label: str) -> list[str]:
        place = LABELS.index(label)
        return [labels.split("\t")[place] for labels in self._labels]

    def take(self, rows: Array | list[int]) -> "ChunkTable":
        rows = np.asarray(rows, np.int64)
        if isinstance(self._labels, _Labels):
            return ChunkTable(self._labels.take(rows), self.figures[rows])
        return ChunkTable([self._labels[row] for row in rows.tolist()], self.figures[rows])

    def containing(self, terms: str) -> "ChunkTable":
        """The chunks whose pattern holds this run of terms."""
        if not isinstance(self._labels, _Labels):
            self._labels = _Labels("".join(f"{labels}\n" for labels in self._labels).encode())
        return self.take(self._labels.rows_with(terms))
