"""Which strokes tell two characters apart."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.kanji.geometry import distances, signatures
from lexserver.kanji.shapes import Component, shapes

_SAME_STROKE = 0.33
_SAME_PLACE = 0.5
_UNMISTAKABLE = 4  # a component of this many strokes is recognised wherever it stands


class Difference(NamedTuple):
    lacks: list[int]  # the centre's strokes that the neighbour does not have
    differs: list[int]  # the neighbour's strokes that the centre does not have


def difference(centre: str, neighbour: str) -> Difference:
    """Shared components cancel first, since they may have moved; then strokes that lie close together."""
    apart = distances(_signatures(centre), _signatures(neighbour))
    ours, theirs = (set(range(count)) for count in apart.shape)
    their_parts = _parts(neighbour)
    for part in _parts(centre):
        for twin in their_parts:
            same = part.name == twin.name and len(part.strokes) == len(twin.strokes)
            if same and ours.issuperset(part.strokes) and theirs.issuperset(twin.strokes):
                is_plain = len(part.strokes) >= _UNMISTAKABLE or min(part.depth, twin.depth) == 0
                if is_plain or apart[part.strokes, twin.strokes].mean() < _SAME_PLACE:
                    ours -= set(part.strokes)
                    theirs -= set(twin.strokes)

    close = np.argwhere(apart < _SAME_STROKE)
    for our, their in close[np.argsort(apart[tuple(close.T)])].tolist():
        if our in ours and their in theirs:
            ours.remove(our)
            theirs.remove(their)

    if not ours and not theirs:
        # 土 and 士 have the same strokes, so show those whose lengths or places differ most.
        gaps = apart.diagonal()
        ours = theirs = set(np.flatnonzero(gaps > 0.6 * gaps.max()).tolist())
    return Difference(sorted(ours), sorted(theirs))


@lru_cache(maxsize=4096)
def _signatures(character: str) -> Array:
    return signatures(shapes().figure(shapes().index[character]))


def _parts(character: str) -> list[Component]:
    """The whole character and its components, largest first."""
    count = shapes().stroke_counts[shapes().index[character]]
    whole = Component(character, character, 0, list(range(count)))
    return sorted([whole, *shapes().components(character)], key=lambda part: -len(part.strokes))
