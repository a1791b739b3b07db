"""Strokes as numbers. A figure is an array of (stroke, point, xy), with y down."""

from collections.abc import Sequence

import numpy as np

from lexserver.arrays import Array

POINTS = 16
DIRECTIONS = 8


def resample(lines: Sequence[Array]) -> Array:
    """A figure from lines of any number of points: each gets POINTS, evenly spaced along it."""
    points = np.concatenate(lines)
    travelled = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    sizes = np.array([len(line) for line in lines])
    ends = sizes.cumsum()
    stops = np.linspace(travelled[ends - sizes], travelled[ends - 1], POINTS, axis=1)
    return np.stack([np.interp(stops, travelled, axis) for axis in points.T], axis=-1).astype(np.float32)


def normalise(figure: Array) -> Array:
    """Centre the ink on the origin and spread it over about -1 to 1.

    Moments, unlike a bounding box, hardly move when one stroke is too long or missing.
    """
    middles, _, lengths = _segments(figure)
    ink = (lengths + 1e-9) / (lengths + 1e-9).sum()
    centre = ink @ middles
    spread = np.sqrt(ink @ (middles - centre) ** 2)
    # Stretching 一 to a square would turn a tremor into a shape.
    spread = np.maximum(spread, 0.5 * spread.max()) + 1e-9
    return ((figure - centre) / (2 * spread)).astype(np.float32)


def direction_map(figure: Array, cells: int, blur: float) -> Array:
    """How much ink runs in each direction near each cell of a grid: (row, column, direction).

    `figure` is normalised, and `blur` is in cells.
    """
    middles, angles, lengths = _segments(figure)
    turn = (angles[:, None] * DIRECTIONS / (2 * np.pi) - np.arange(DIRECTIONS)) % DIRECTIONS
    ink = lengths[:, None] * np.maximum(0, 1 - np.minimum(turn, DIRECTIONS - turn))
    offsets = (middles.T[:, None, :] + 1) * cells / 2 - (np.arange(cells)[:, None] + 0.5)
    columns, rows = np.exp(-0.5 * (offsets / blur) ** 2)
    return ((rows[:, None] * columns) @ ink).astype(np.float32)


def unit_rows(maps: Array) -> Array:
    """Maps as unit vectors. The square root keeps a long stroke from drowning a dot."""
    rows = np.sqrt(maps.reshape(len(maps), -1))
    return rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-9)


def signatures(figure: Array) -> Array:
    """Each stroke as a vector of its place, its form and its heading. Several figures may be stacked."""
    points = figure[..., ::3, :]
    middles = points.mean(axis=-2)
    forms = (points - middles[..., None, :]).reshape(*points.shape[:-2], -1) / points.shape[-2] ** 0.5
    headings = forms / (np.linalg.norm(forms, axis=-1, keepdims=True) + 0.05)
    return np.concatenate([middles, forms, 0.3 * headings], axis=-1)


def distances(first: Array, second: Array) -> Array:
    """From each signature in one list to each in another."""
    squares = (first**2).sum(axis=-1)[..., None] + (second**2).sum(axis=-1)[..., None, :]
    return np.sqrt(np.maximum(squares - 2 * first @ second.swapaxes(-1, -2), 0))


def _segments(figure: Array) -> tuple[Array, Array, Array]:
    across, down = np.diff(figure, axis=1).reshape(-1, 2).T
    middles = (figure[:, 1:] + figure[:, :-1]).reshape(-1, 2) / 2
    return middles, np.arctan2(down, across), np.hypot(across, down)
