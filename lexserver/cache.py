"""Artefacts: folders in the cache that an indexer builds from dependencies and from data/."""

import hashlib
import json
import os
import shutil
import sqlite3
import tempfile
import threading
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property, wraps
from importlib.metadata import version
from pathlib import Path
from typing import TypeVar

from lexserver import paths
from lexserver.errors import ConflictError

Loaded = TypeVar("Loaded")

_SEAL = ".seal.json"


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
        """And not since damaged."""
        return is_intact(self.location)

    def folder(self) -> Path:
        if not (folder := self.location).is_dir():
            raise ConflictError("not-built", f"The index “{self.title}” is missing. Run `lexserver build`.")
        return folder


def with_needs(artefacts: Iterable[Artefact]) -> list[Artefact]:
    """Each once, after all that it needs."""
    found = (each for artefact in artefacts for each in (*with_needs(artefact.needs), artefact))
    return list(dict.fromkeys(found))


@contextmanager
def whole_folder(target: Path) -> Iterator[Path]:
    """A scratch folder that becomes `target` if the block succeeds, and vanishes if it does not."""
    target.parent.mkdir(parents=True, exist_ok=True)
    scratch = Path(tempfile.mkdtemp(prefix=f".{target.name}.", suffix=".partial", dir=target.parent))
    try:
        yield scratch
        sync_tree(scratch)  # or a power cut could leave the new name on empty files
        scratch.rename(target)
        sync_folder(target.parent)
    finally:
        shutil.rmtree(scratch, ignore_errors=True)


def sync_tree(folder: Path) -> None:
    for path in (*folder.rglob("*"), folder):
        if path.is_dir():
            sync_folder(path)
        else:
            with path.open("rb+") as file:
                os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Put a folder's list of names on disk, on the systems that have a way to."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def seal(folder: Path) -> None:
    """Record a finished index's files, so that damage to them will be noticed."""
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != _SEAL)
    record = {
        path.relative_to(folder).as_posix(): (path.stat().st_size, path.stat().st_mtime_ns, _crc(path))
        for path in files
    }
    (folder / _SEAL).write_text(json.dumps(record), encoding="utf-8")


def is_intact(folder: Path, *, thorough: bool = False) -> bool:
    """Whether a sealed folder is as it was. Unless `thorough`, a file is read only if it was touched."""
    try:
        for name, (size, modified, crc) in json.loads((folder / _SEAL).read_bytes()).items():
            now = (folder / name).stat()
            touched = now.st_mtime_ns != modified
            if now.st_size != size or ((thorough or touched) and _crc(folder / name) != crc):
                return False
            if touched:  # only copied: spare the next start from reading it
                with suppress(OSError):
                    os.utime(folder / name, ns=(now.st_atime_ns, modified))
    except (OSError, ValueError, TypeError, AttributeError):
        return False
    return True


def unseal_damaged(folders: Iterable[Path]) -> None:
    """Read every byte, and leave what is damaged to be built again."""
    for folder in folders:
        if (folder / _SEAL).is_file() and not is_intact(folder, thorough=True):
            (folder / _SEAL).unlink(missing_ok=True)


def _crc(path: Path) -> int:
    crc = 0
    with path.open("rb") as file:
        while block := file.read(2**20):
            crc = zlib.crc32(block, crc)
    return crc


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
        # The system keeps one copy of the pages for all threads and workers; SQLite would keep one each.
        self.execute("PRAGMA cache_size=-128")
