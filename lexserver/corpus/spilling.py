"""Arrays that may be too large for memory: written a piece at a time, or kept in a mapped file."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, DTypeLike

from lexserver import paths
from lexserver.arrays import Array

SHARD_TOKENS = 2**22  # the most that a step holds in memory at once


def pieces(length: int) -> list[slice]:
    return [slice(start, min(start + SHARD_TOKENS, length)) for start in range(0, length, SHARD_TOKENS)]


@contextmanager
def growing_array(folder: Path, name: str, dtype: DTypeLike) -> Iterator[Callable[[ArrayLike], None]]:
    """Gives a function that appends to the file. In the end it is as `save_arrays` would have made it."""
    kind = np.dtype(dtype)
    with (folder / f"{name}.npy").open("wb") as file:

        def write_header(length: int) -> None:
            # numpy pads a header so that the length can grow in place.
            header = {"descr": kind.str, "fortran_order": False, "shape": (length,)}
            np.lib.format.write_array_header_1_0(file, header)

        def append(values: ArrayLike) -> None:
            file.write(np.ascontiguousarray(values, kind).data)

        write_header(0)
        start = file.tell()
        yield append
        length = (file.tell() - start) // kind.itemsize
        file.seek(0)
        write_header(length)


@contextmanager
def growing_bits(folder: Path, name: str) -> Iterator[Callable[[Array], None]]:
    """The same for booleans, as `np.packbits` would have packed them all."""
    pending = np.empty(0, bool)
    with growing_array(folder, name, np.uint8) as add_bytes:

        def append(bits: Array) -> None:
            nonlocal pending
            bits = np.concatenate((pending, bits))
            whole, pending = np.split(bits, [len(bits) // 8 * 8])
            add_bytes(np.packbits(whole))

        yield append
        add_bytes(np.packbits(pending))


@contextmanager
def growing_lines(folder: Path, name: str) -> Iterator[Callable[[Iterable[str]], None]]:
    """The same for strings that `Lines` will read. None holds a line feed."""
    with (
        (folder / f"{name}.txt").open("wb") as file,
        growing_array(folder, f"{name}_starts", np.int64) as add_starts,
    ):

        def append(lines: Iterable[str]) -> None:
            start = file.tell()
            add_starts(
                start + np.cumsum([file.write(f"{line}\n".encode()) for line in lines], dtype=np.int64)
            )

        add_starts([0])
        yield append


def scratch_array(length: int) -> Array:
    """Room for 64-bit integers. Past a shard's worth, it is a nameless file that the system can page out."""
    if length <= SHARD_TOKENS:
        return np.empty(length, np.int64)
    with tempfile.TemporaryFile(dir=paths.cache()) as file:
        if hasattr(os, "posix_fallocate"):  # so that a full disk is an error here, and not a signal later
            os.posix_fallocate(file.fileno(), 0, 8 * length)
        return np.asarray(np.memmap(file, np.int64, "r+", shape=length))
