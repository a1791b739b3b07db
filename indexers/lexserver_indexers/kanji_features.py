"""The ways in which one character can look like another. data/kanji/weights.tsv says how much each counts."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse
from scipy.cluster.vq import kmeans2

from lexserver.arrays import Array
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.geometry import direction_map, distances, normalise, signatures, unit_rows
from lexserver.kanji.graph import stroke_edit
from lexserver.kanji.shapes import shapes
from lexserver.progress import Progress, silent

BLOCK = 256  # queries at a time: a feature of a block stays in the processor's cache
_CROWD = 20
_STROKE_KINDS = 512

Columns = Iterator[tuple[str, Array]]


class Features:
    def __init__(self, progress: Progress = silent) -> None:
        self._size = len(shapes().kanji)
        figures = [shapes().figure(number) for number in range(len(shapes().characters))]
        progress("Mapping strokes", 0)
        self._map_regions(figures)
        progress("Comparing halves", 0.3)
        self._map_halves(figures)
        progress("Comparing strokes", 0.7)
        self._count_stroke_kinds()
        self._list_components()
        # Kana and loose parts count as middling kanji: they say little of what their user can read.
        self._zipf = np.pad(dictionary().zipf, (0, len(figures) - self._size), constant_values=3)

    def of(self, queries: Array) -> Columns:
        """Each feature, as an array that broadcasts to (query, kanji)."""
        size = self._size

        def dot(first: Array, second: Array | None = None) -> Array:
            return first[queries] @ (first if second is None else second)[:size].T

        strokes = np.log(shapes().stroke_counts, dtype=np.float32)
        complexity = strokes[queries, None] - np.float32(np.log(9))
        yield "stroke_edit", stroke_edit(queries)
        yield "stroke_match", dot(self._has, self._covers) * dot(self._covers, self._has)
        yield "stroke_gap", np.abs(strokes[queries, None] - strokes[:size])
        yield "strokes", strokes[None, :size]

        sides = {name: dot(maps) for name, maps in self._sides.items()}
        best_side = np.maximum.reduce(list(sides.values()))
        whole = dot(self._whole)
        yield "whole", whole
        yield "whole_if_close", np.maximum(whole, 0) ** 2
        yield from sides.items()
        yield "both_sides", np.minimum(sides["left"], sides["right"])
        yield "best_side", best_side
        yield "best_side_if_complex", best_side * complexity
        yield "crowding", self._crowding[None]

        (first, first_share), (second, second_share) = self._halves
        yield "worse_half", np.minimum(dot(first), dot(second))
        moved = (
            dot(first, second) * np.minimum(first_share[queries, None], second_share[:size]),
            dot(second, first) * np.minimum(second_share[queries, None], first_share[:size]),
        )
        yield "moved_half", np.maximum(*moved)
        yield "is_a_half", np.maximum(*(dot(h, self._small) * s[queries, None] for h, s in self._halves))
        yield "has_as_half", np.maximum(*(dot(self._small, h) * s[:size] for h, s in self._halves))

        def overlap(table: sparse.csr_array) -> Array:
            return (table[queries] @ table[:size].T).toarray()

        components = np.sqrt(overlap(self._components))
        yield "components", components
        yield "components_if_complex", components * complexity
        yield "main_components", np.sqrt(overlap(self._main_components))

        zipf = self._zipf[None, :size]
        yield "frequency", zipf / 5
        yield "in_use", np.minimum(zipf, 3.5) / 3
        yield "frequency_if_common", zipf * (self._zipf[queries, None] - 5) / 5

    def _map_regions(self, figures: list[Array]) -> None:
        maps = np.stack([direction_map(figure, cells=8, blur=0.7) for figure in figures])
        self._whole = _distinctive(maps)
        sides = {"left": maps[:, :, :3], "right": maps[:, :, 3:], "top": maps[:, :4], "bottom": maps[:, 4:]}
        self._sides = {name: _distinctive(side) for name, side in sides.items()}
        # A kanji that is near everything is a poor guess for anything.
        kanji = self._whole[: self._size]
        blocks = np.array_split(kanji, len(kanji) // BLOCK)
        nearest = (np.partition(block @ kanji.T, -_CROWD)[:, -_CROWD:] for block in blocks)
        self._crowding = np.concatenate([cosines.mean(axis=1) for cosines in nearest])

    def _map_halves(self, figures: list[Array]) -> None:
        """Each half is stretched to fill the square, so 且 in 粗 meets 目 in 相 wherever they stand."""
        maps, shares = [], []
        for number, figure in enumerate(figures):
            first = shapes().in_first_half[shapes().span(number)]
            halves = [figure[first], figure[~first]] if 0 < first.sum() < len(first) else [figure, figure]
            maps += [direction_map(part, cells=6, blur=0.6) for part in (*map(normalise, halves), figure)]
            shares.append([len(half) / len(figure) for half in halves])
        rows = _distinctive(np.stack(maps))
        self._halves = [(rows[half::3].copy(), np.array(shares, np.float32)[:, half]) for half in (0, 1)]
        self._small = rows[2::3].copy()

    def _count_stroke_kinds(self) -> None:
        """Pairing strokes for 44 million pairs is slow. Through a codebook it is a product of matrices."""
        strokes = signatures(shapes().strokes)
        kinds, _ = kmeans2(strokes[::5], _STROKE_KINDS, iter=5, minit="points", seed=0)
        self._has = np.zeros((len(shapes().characters), _STROKE_KINDS), np.float32)
        self._covers = np.zeros_like(self._has)
        for number in range(len(self._has)):
            apart = distances(strokes[shapes().span(number)], kinds)
            self._has[number] = np.bincount(apart.argmin(axis=1), minlength=_STROKE_KINDS) / len(apart)
            self._covers[number] = apart.min(axis=0)
        # Capped, because products of vanishing numbers are many times slower.
        self._covers = np.exp(-np.minimum((self._covers / 0.35) ** 2, 20))

    def _list_components(self) -> None:
        """A character is one of its own components, so 動 shares one with 働. Rare ones weigh more."""
        depths: dict[tuple[int, int], int] = {}
        for number, character in enumerate(shapes().characters):
            for name, _, depth, _ in [*shapes().components(character), (character, "", 0, [])]:
                cell = (number, shapes().index[name])
                depths[cell] = min(depth, depths.get(cell, depth))
        holders, names = np.array(list(depths)).T
        uses = np.bincount(names)[names]
        rarity = (np.log(self._size / uses) * (uses > 1)).astype(np.float32)
        lengths = np.sqrt(np.bincount(holders, rarity**2), dtype=np.float32) + 1e-9
        is_main = np.array(list(depths.values())) <= 1
        self._components = sparse.csr_array((rarity / lengths[holders], (holders, names)))
        self._main_components = sparse.csr_array((rarity * is_main / 8, (holders, names)))


def _distinctive(maps: Array) -> Array:
    """Unit vectors of what sets each map apart from the average one."""
    rows = unit_rows(maps)
    rows -= rows.mean(axis=0)
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)
