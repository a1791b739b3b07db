"""Runs the reader once, so that numba compiles its loops now and not at someone's first text."""

from pathlib import Path

from lexserver.corpus.catalogue import open_corpus
from lexserver.corpus.matching import find_pattern
from lexserver.progress import Progress
from lexserver.reader.english import find


def build(folder: Path, progress: Progress) -> None:
    """The code goes to numba's own cache. The folder only records that this was done."""
    progress("compiling", 0)
    find("In the end she gave it up.", (), None)
    find_pattern(open_corpus().index, "give _ up")
