"""Folders of named arrays: memory-mapped when read, and never pickled."""

from collections.abc import Iterable
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def save_arrays(folder: Path, **arrays: Array) -> None:
    for name, array in arrays.items():
        with (folder / f"{name}.npy").open("wb") as file:
            # Given only `write`, numpy lets the system's own error through, such as a full disk's.
            np.save(SimpleNamespace(write=file.write), array, allow_pickle=False)


def load_array(folder: Path, name: str) -> Array:
    # A plain view of the map: indexing np.memmap itself is several times slower.
    return np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r", allow_pickle=False))


def save_strings(folder: Path, **lists: Iterable[str]) -> None:
    """Store lists of strings, none of which holds a line feed."""
    for name, strings in lists.items():
        (folder / f"{name}.txt").write_bytes("".join(f"{string}\n" for string in strings).encode())


def load_strings(folder: Path, name: str) -> list[str]:
    return (folder / f"{name}.txt").read_bytes().decode().split("\n")[:-1]
