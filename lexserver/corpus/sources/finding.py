"""From what the user named to the list of files to read, without reading them."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from lexserver.corpus.sources.archives import ARCHIVE_SUFFIXES, COMPRESSED_SUFFIXES, open_archive
from lexserver.corpus.sources.clutter import is_system_file, without_clutter
from lexserver.corpus.sources.source import NLTK_PREFIX, Source
from lexserver.errors import UserError

_COMPRESSION_RATIO = 3.5  # of English prose under xz; gzip gives a little less


def find_sources(locations: Iterable[str]) -> list[Source]:
    """Every file under the locations, in a stable order. A file that is reached twice counts once."""
    found: dict[tuple[str, str | None], Source] = {}
    for location in locations:
        for source in _at(location):
            found.setdefault((source.location, source.member), source)
    return without_clutter(list(found.values()))


def _at(location: str) -> Iterable[Source]:
    if location.startswith(NLTK_PREFIX):
        from lexserver.corpus.sources.nltk_corpora import nltk_sources

        return nltk_sources(location)
    path = Path(os.path.expanduser(location)).absolute()  # noqa: PTH111 (pathlib raises on an unknown ~name)
    if not location or not os.path.exists(path):  # noqa: PTH110
        raise UserError("no-such-file", f"There is no file or folder at “{location}”. Check the path.")
    real = os.path.realpath(path)
    return _in_folder(real, Path(real).name, set()) if path.is_dir() else _in_file(real, path.name)


def _in_folder(path: str, name: str, visited: set[str]) -> Iterator[Source]:
    if path in visited:  # a link can lead back up the tree
        return
    visited.add(path)
    try:
        entries = sorted(os.scandir(path), key=lambda entry: entry.name)
    except OSError:
        yield Source(_printable(name), 0, path)  # reading it reports the cause
        return
    for entry in entries:
        if is_system_file(entry.name):
            continue
        real = os.path.realpath(entry) if entry.is_symlink() else entry.path
        if entry.is_dir():
            yield from _in_folder(real, f"{name}/{entry.name}", visited)
        elif entry.is_file() or entry.is_symlink():
            yield from _in_file(real, f"{name}/{entry.name}")


def _in_file(path: str, name: str) -> list[Source]:
    name = _printable(name)
    try:
        if not name.lower().endswith(ARCHIVE_SUFFIXES):
            return [Source(name, _unpacked_size(name, Path(path).stat().st_size), path)]
        members = open_archive(Path(path)).sizes
    except (OSError, UserError):
        return [Source(name, 0, path)]  # reading it reports the cause
    return [
        Source(_printable(f"{name}/{member.removeprefix('./')}"), _unpacked_size(member, size), path, member)
        for member, size in sorted(members.items())
        if not any(map(is_system_file, PurePosixPath(member).parts))
    ]


def _unpacked_size(name: str, size: int) -> int:
    return int(size * _COMPRESSION_RATIO) if name.lower().endswith(COMPRESSED_SUFFIXES) else size


def _printable(name: str) -> str:
    """A file name that is not UTF-8 holds surrogates, which can be neither stored nor shown."""
    return name.encode(errors="replace").decode()
