"""Compressed files, and zip and tar archives."""

import bz2
import gzip
import io
import lzma
import os
import tarfile
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile, ZipInfo

from lexserver.errors import TooLargeError, UserError
from lexserver.text.files.text import reporting_damage

MAX_FILE_BYTES = 2**30
MAX_TAR_BYTES = 16 * 2**30
ARCHIVE_SUFFIXES = (".zip", ".tar", ".tgz", ".txz", ".tbz2", ".tar.gz", ".tar.xz", ".tar.bz2")
COMPRESSED_SUFFIXES = (".gz", ".xz", ".bz2")

_UNPACKERS: dict[bytes, Callable[[IO[bytes]], Any]] = {
    b"\x1f\x8b": gzip.open,
    b"\xfd7zXZ\x00": lzma.open,
    b"BZh91AY": bz2.open,
}
_BLOCK_BYTES = 2**22
_ENCRYPTED_FLAG, _UTF8_NAME_FLAG = 1, 0x800


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise TooLargeError("too-large", f"The file holds over {limit / 2**30:g} GB. Split it into parts.")


def unpacked(content: bytes) -> bytes:
    """The content, decompressed if it is compressed."""
    with reporting_damage("a whole compressed file"):
        return b"".join(_blocks(io.BytesIO(content), MAX_FILE_BYTES))


def _blocks(file: IO[bytes], limit: int) -> Iterator[bytes]:
    start = file.read(8)
    file.seek(0)
    stream = next((unpack(file) for magic, unpack in _UNPACKERS.items() if start.startswith(magic)), file)
    size = 0
    while block := stream.read(_BLOCK_BYTES):
        size += len(block)
        check_size(size, limit)
        yield block


class _Zip:
    def __init__(self, path: Path) -> None:
        self._zip = ZipFile(path)
        self._items = {_name(item): item for item in self._zip.infolist() if not item.is_dir()}
        self.sizes = {name: item.file_size for name, item in self._items.items()}

    def read(self, member: str) -> bytes:
        item = self._items[member]
        if item.flag_bits & _ENCRYPTED_FLAG:
            raise UserError("encrypted-file", "The archive has a password. Unpack it, and add the folder.")
        return self._zip.read(item)


def _name(item: ZipInfo) -> str:
    """Japanese Windows writes a zip's names in Shift-JIS, and macOS in UTF-8, and neither says so."""
    for encoding in () if item.flag_bits & _UTF8_NAME_FLAG else ("utf-8", "cp932"):
        with suppress(UnicodeError):
            return item.filename.encode("cp437").decode(encoding)
    return item.filename


class _Tar:
    def __init__(self, path: Path) -> None:
        # A compressed tar can be read only in order, and workers ask for members in any order.
        self._file = tempfile.TemporaryFile()  # noqa: SIM115
        with path.open("rb") as packed:
            self._file.writelines(_blocks(packed, MAX_TAR_BYTES))
        self._file.seek(0)
        members = [item for item in tarfile.TarFile(fileobj=self._file) if item.isfile()]
        self._offsets = {item.name: item.offset_data for item in members}
        self._lock = threading.Lock()
        self.sizes = {item.name: item.size for item in members}

    def read(self, member: str) -> bytes:
        with self._lock:
            self._file.seek(self._offsets[member])
            return self._file.read(self.sizes[member])


def open_archive(path: Path) -> _Zip | _Tar:
    with reporting_damage("a zip or tar archive"):
        return _Zip(path) if path.suffix.lower() == ".zip" else _Tar(path)


def read_member(path: Path, member: str) -> bytes:
    archive = _kept_open(path, path.stat().st_mtime_ns, os.getpid())
    with reporting_damage("whole inside its archive"):
        check_size(archive.sizes[member], MAX_FILE_BYTES)
        return archive.read(member)


@lru_cache(maxsize=8)
def _kept_open(path: Path, modified: int, process: int) -> _Zip | _Tar:
    """Opened once a process: forked workers would otherwise share one file position."""
    return open_archive(path)
