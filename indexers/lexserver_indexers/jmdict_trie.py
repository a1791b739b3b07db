"""The arrays of `lexserver.text.japanese.trie`."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate, chain
from pathlib import Path

import numpy as np

from lexserver.arrays import Array, save_arrays, save_strings


def save_trie(folder: Path, forms: Iterable[tuple[str, int]]) -> None:
    """`forms` are keys with their entries, in order of key."""
    entries: dict[str, list[int]] = {}
    for key, number in forms:
        entries.setdefault(key, []).append(number)
    nodes, keys, depth = [""], list(entries), 0
    while keys := [key for key in keys if len(key) > depth]:
        depth += 1
        nodes += dict.fromkeys([key[:depth] for key in keys])
    children = Counter([node[:-1] for node in nodes[1:]])
    own = [entries.get(node, ()) for node in nodes]
    save_strings(folder, labels=["".join([node[-1:] or " " for node in nodes])])
    save_arrays(
        folder,
        first_child=_integers(accumulate((children.get(node, 0) for node in nodes), initial=1)),
        first_entry=_integers(accumulate(map(len, own), initial=0)),
        entries=_integers(chain.from_iterable(own)),
    )


def _integers(numbers: Iterable[int]) -> Array:
    return np.fromiter(numbers, np.int32)
