"""A table of chunks with their figures, best first. It stands alone: the reference table has no corpus."""

import json
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array, load_array, load_strings, save_arrays, save_strings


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


class ChunkTable:
    def __init__(self, labels: list[str], figures: Array) -> None:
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
        return cls(load_strings(folder, "chunk_labels"), load_array(folder, "chunk_figures"))

    def save(self, folder: Path, language: str, tokens: int, documents: int) -> None:
        """Store the table, with the size of the corpus that its figures come from."""
        sizes = {"language": language, "tokens": tokens, "documents": documents, "chunks": len(self)}
        (folder / "sizes.json").write_text(json.dumps(sizes), encoding="utf-8")
        save_strings(folder, chunk_labels=self._labels)
        save_arrays(folder, chunk_figures=self.figures)

    def __len__(self) -> int:
        return len(self._labels)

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
        return ChunkTable([self._labels[row] for row in rows.tolist()], self.figures[rows])

    def containing(self, terms: str) -> "ChunkTable":
        """The chunks whose pattern holds this run of terms."""
        text, row_starts = self._patterns
        found, at = [], -1
        while (at := text.find(f" {terms} ", at + 1)) >= 0:
            found.append(at)
        return self.take(np.unique(np.searchsorted(row_starts, found, "right") - 1))

    @cached_property
    def _patterns(self) -> tuple[str, Array]:
        lines = [f" {pattern} \n" for pattern in self.column("pattern")]
        return "".join(lines), np.cumsum([0, *map(len, lines)])
