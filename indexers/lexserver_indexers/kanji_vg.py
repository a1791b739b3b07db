"""Read KanjiVG: each character's strokes, their types, and the components that they make."""

import re
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

import numpy as np

from lexserver.arrays import Array
from lexserver.kanji.shapes import Component

_COMMAND = re.compile(r"([MmCcSs])([^MmCcSs]*)")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")
_T = np.linspace(0, 1, 6)[:, None]
_BERNSTEIN = np.hstack([(1 - _T) ** 3, 3 * _T * (1 - _T) ** 2, 3 * _T**2 * (1 - _T), _T**3])


class Glyph(NamedTuple):
    paths: list[str]
    types: list[str]
    components: list[Component]
    first_half: list[int]  # the strokes of the first top-level group: the left, the top or the enclosure


def files() -> dict[str, Path]:
    # The package installs a top-level folder. A name with a hyphen is a calligraphic variant.
    folder = Path(str(distribution("kanjivg").locate_file("kanji")))
    return {chr(int(path.stem, 16)): path for path in sorted(folder.glob("*.svg")) if "-" not in path.stem}


def read_glyph(path: Path) -> Glyph:
    root = ElementTree.parse(path).getroot()[0][0]
    numbers = {stroke: number for number, stroke in enumerate(root.findall(".//{*}path"))}

    def strokes(group: ElementTree.Element) -> list[int]:
        return [numbers[node] for node in group.iter() if node in numbers]

    # A component that is written in two goes, such as 囗, comes as numbered pieces.
    components: list[Component] = []
    unfinished: dict[tuple[str, str], Component] = {}
    for group, labels, depth in _named_groups(root, 1):
        name = labels["element"]
        key = (name, labels.get("number", ""))
        if labels.get("part", "1") != "1" and key in unfinished:
            unfinished[key].strokes.extend(set(strokes(group)) - set(unfinished[key].strokes))
        elif strokes(group):
            components.append(Component(name, labels.get("original", name), depth, strokes(group)))
            if "part" in labels:
                unfinished[key] = components[-1]

    first = strokes(root[0]) if len(root[0]) else []
    whole = (part.strokes for part in components if part.depth == 1 and part.strokes[: len(first)] == first)
    return Glyph(
        [stroke.attrib["d"] for stroke in numbers],
        [_labels(stroke).get("type", "") for stroke in numbers],
        components,
        next(whole, first) if first else [],
    )


def trace(path: str) -> Array:
    """Points along an SVG path. KanjiVG uses only moves and cubic curves."""
    pen = handle = 0j
    curves = []
    for command, arguments in _COMMAND.findall(path):
        values = list(map(float, _NUMBER.findall(arguments)))
        points = list(map(complex, values[::2], values[1::2]))
        size = {"m": 1, "s": 2, "c": 3}[command.lower()]
        for start in range(0, len(points), size):
            origin = pen if command.islower() else 0
            controls = [origin + point for point in points[start : start + size]]
            if size > 1:
                curves.append([pen, 2 * pen - handle, *controls] if size == 2 else [pen, *controls])
            handle, pen = controls[-min(size, 2)], controls[-1]
    return (np.array(curves) @ _BERNSTEIN.T).view(float).reshape(-1, 2)


def _named_groups(
    parent: ElementTree.Element, depth: int
) -> Iterator[tuple[ElementTree.Element, dict[str, str], int]]:
    for group in parent.findall("{*}g"):
        labels = _labels(group)
        # Longer names are codes for shapes that Unicode lacks.
        if named := len(labels.get("element", "")) == 1:
            yield group, labels, depth
        yield from _named_groups(group, depth + named)


def _labels(node: ElementTree.Element) -> dict[str, str]:
    return {name.rpartition("}")[2]: value for name, value in node.attrib.items()}
