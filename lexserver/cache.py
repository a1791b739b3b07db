"""Artefacts: folders in the cache that an indexer builds from dependencies and from data/."""

import hashlib
import os
import shutil
import sqlite3
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, wraps
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from lexserver import paths
from lexserver.errors import ConflictError

Loaded = TypeVar("Loaded")


@dataclass(frozen=True)
class Artefact:
    """What `lexserver_indexers.<name>.build` makes, and everything that would make it stale."""

    name: str
    title: str
    format: int = 1  # raise it when the indexer's output changes
    packages: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # glob patterns under data/
    needs: tuple["Artefact", ...] = ()

    @cached_property
    def stamp(self) -> str:
        digest = hashlib.sha256(str(self.format).encode())
        for source in (*map(version, self.packages), *(need.stamp for need in self.needs)):
            digest.update(source.encode())
        for pattern in self.files:
            for path in sorted(paths.DATA.glob(pattern)):
                digest.update(path.read_bytes())
        return digest.hexdigest()[:12]

    @property
    def location(self) -> Path:
        return paths.cache() / f"{self.name}-{self.stamp}"

    @property
    def built(self) -> bool:
        return self.location.is_dir()

    def folder(self) -> Path:
        if not self.built:
            raise ConflictError("not-built", f"The index “{self.title}” is missing. Run `lexserver build`.")
        return self.location


@contextmanager
def whole_folder(target: Path) -> Iterator[Path]:
    """A scratch folder that becomes `target` if the block succeeds, and vanishes if it does not."""
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{target.name}.", suffix=".partial", dir=target.parent))
    try:
        yield scratch
        # Without this, a power cut could leave the new name on empty files.
        for path in filter(Path.is_file, scratch.rglob("*")):
            with path.open("rb+") as file:
                os.fsync(file.fileno())
        scratch.rename(target)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def once(load: Callable[[], Loaded]) -> Callable[[], Loaded]:
    """Load on first use. Threads that ask meanwhile wait, rather than each loading a copy."""
    loaded: list[Loaded] = []
    lock = threading.Lock()

    @wraps(load)
    def get() -> Loaded:
        if not loaded:
            with lock:
                if not loaded:
                    loaded.append(load())
        return loaded[0]

    return get


class ReadOnlyDatabase(threading.local):
    """A SQLite file that never changes, with a connection for each thread."""

    def __init__(self, path: Path) -> None:
        self.execute = sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True).execute
