"""Folders of named arrays: memory-mapped when read, and never pickled."""

import mmap
from collections.abc import Iterable, Iterator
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


class Lines:
    """A long list of strings, of which only those asked for are read."""

    def __init__(self, folder: Path, name: str) -> None:
        self._starts = load_array(folder, f"{name}_starts")
        with (folder / f"{name}.txt").open("rb") as file:
            self._text = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) if len(self) else b""

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __getitem__(self, number: int) -> str:
        start, end = self._starts[number : number + 2].tolist()
        return self._text[start : end - 1].decode()

    def __iter__(self) -> Iterator[str]:
        return iter(self._text[:].decode().split("\n")[:-1])
