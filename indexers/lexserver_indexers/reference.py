"""The shipped reference table, unpacked so that it can be memory-mapped."""

from pathlib import Path

from lexserver.corpus.reference import unpack
from lexserver.progress import Progress


def build(folder: Path, progress: Progress) -> None:
    progress("unpacking", 0)
    unpack(folder)
