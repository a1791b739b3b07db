"""Text cut at white space into pieces, without making a string of any piece twice."""

import secrets
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.compiled import kernel

_IS_SPACE = np.array([chr(code).isspace() for code in range(0x3002)])
# Secret, as Python's own hash is, so that nobody can write a text whose pieces all collide.
_MULTIPLIER = secrets.randbits(63) | 1


class Pieces(NamedTuple):
    distinct: list[str]  # in order of first appearance
    ids: Array  # each piece's index in `distinct`
    starts: Array
    ends: Array
    codes: Array  # the text's code points


def cut(text: str) -> Pieces:
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)
    edges = np.flatnonzero(np.diff(_IS_SPACE.take(codes, mode="clip"), prepend=True, append=True))
    starts, ends = edges.reshape(-1, 2).T.copy()
    table = np.zeros(2 << len(starts).bit_length(), np.int32)
    ids, listed = _number(codes, starts, ends, table, _MULTIPLIER)
    return Pieces(listed.tobytes().decode("utf-32-le", "surrogatepass").split(), ids, starts, ends, codes)


@kernel
def _number(codes: Array, starts: Array, ends: Array, table: Array, multiplier: int) -> tuple[Array, Array]:
    """Each piece's number, and the distinct ones as a text with spaces. `table` is an empty hash table."""
    ids = np.empty(len(starts), np.int32)
    listed = np.empty(len(codes) + 1, np.uint32)
    bounds = np.zeros(len(starts) + 1, np.int64)
    distinct = 0
    for piece in range(len(starts)):
        start, length = starts[piece], ends[piece] - starts[piece]
        mixed = 0
        for place in range(length):
            mixed = (mixed ^ mixed >> 32 ^ codes[start + place]) * multiplier
        slot = mixed >> 32 & len(table) - 1
        while table[slot]:
            other = bounds[table[slot] - 1]
            same = 0
            while same < length and listed[other + same] == codes[start + same]:
                same += 1
            if same == length and listed[other + length] == ord(" "):
                break
            slot = slot + 1 & len(table) - 1
        if not table[slot]:
            for place in range(length):
                listed[bounds[distinct] + place] = codes[start + place]
            listed[bounds[distinct] + length] = ord(" ")
            bounds[distinct + 1] = bounds[distinct] + length + 1
            distinct += 1
            table[slot] = distinct
        ids[piece] = table[slot] - 1
    return ids, listed[: bounds[distinct]]
