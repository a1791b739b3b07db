"""The form of a backup: a home's files, its database as SQLite, and a list of their checksums.

`lexserver backup` writes them as a zip. An automatic backup is the same as a folder.
"""

import hashlib
import json
import os
import shutil
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path, PurePath
from typing import IO, Any

from lexserver.errors import ConflictError, DiskFullError, UserError
from lexserver.store import home

FORMAT = 1
MANIFEST = "lexserver-backup.json"

_Opener = Callable[[str], IO[bytes]]
# What zipfile and json raise when they meet damage.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, ValueError, TypeError, RuntimeError)


def manifest(checksums: dict[str, str]) -> bytes:
    made = datetime.now(UTC).isoformat(timespec="seconds")
    record = {"format": FORMAT, "lexserver": version("lexserver"), "made": made, "sha256": checksums}
    return json.dumps(record, indent=1).encode()


def copy_file(source: IO[bytes], target: IO[bytes]) -> str:
    """Gives the checksum."""
    digest = hashlib.sha256()
    while block := source.read(2**20):
        digest.update(block)
        target.write(block)
    return digest.hexdigest()


def checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def new_file(path: Path) -> IO[bytes]:
    """Only its owner can read it."""
    path.parent.mkdir(parents=True, exist_ok=True)
    return open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))


def write_zip(path: Path, files: dict[str, Path]) -> None:
    checksums = {}
    with new_file(path) as file:
        with zipfile.ZipFile(file, "w", compresslevel=1) as archive:
            for name, original in files.items():
                archive.compression = zipfile.ZIP_STORED if name.endswith(".gz") else zipfile.ZIP_DEFLATED
                with original.open("rb") as source, archive.open(name, "w", force_zip64=True) as target:
                    checksums[name] = copy_file(source, target)
            archive.writestr(MANIFEST, manifest(checksums))
        file.flush()
        os.fsync(file.fileno())


def is_zipped_backup(path: Path) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return MANIFEST in archive.namelist()
    except (OSError, *_DAMAGE):
        return False


def unpack(backup: Path, folder: Path) -> None:
    """Copy a backup's files, each checked. A plain copy of a home will also do."""
    if not (backup / MANIFEST).exists() and (backup / home.DATABASE).is_file():
        database = (name for name in home.DATABASE_FILES if (backup / name).exists())
        for name in (*database, *home.users_files(backup)):
            with (backup / name).open("rb") as source, new_file(folder / name) as target:
                copy_file(source, target)
        return
    try:
        with _opened(backup, folder) as open_file:
            for name, expected in _listed(backup, open_file).items():
                with open_file(name) as source, new_file(folder / name) as target:
                    if copy_file(source, target) != expected:
                        raise unusable(backup, "is damaged")
    except (FileNotFoundError, FileExistsError, NotADirectoryError, AttributeError, *_DAMAGE):
        raise unusable(backup, "is damaged") from None


def unusable(backup: Path, reason: str) -> UserError:
    return UserError("bad-backup", f"{backup} {reason}, so nothing was changed. Try another backup.")


@contextmanager
def _opened(backup: Path, folder: Path) -> Iterator[_Opener]:
    if (backup / MANIFEST).is_file():
        yield lambda name: (backup / name).open("rb")
        return
    if not is_zipped_backup(backup):
        raise unusable(backup, "is not a lexserver backup, or is cut short")
    with zipfile.ZipFile(backup) as archive:
        if not all(_stays_inside(member.removesuffix("/")) for member in archive.namelist()):
            raise unusable(backup, "names a file outside its folder")
        if sum(member.file_size for member in archive.infolist()) > shutil.disk_usage(folder).free:
            raise DiskFullError
        yield archive.open


def _listed(backup: Path, open_file: _Opener) -> dict[str, str]:
    with open_file(MANIFEST) as file:
        record: dict[str, Any] = json.loads(file.read(2**28))
    if record["format"] > FORMAT:
        raise ConflictError("newer-data", f"{backup} is from a newer lexserver. Upgrade to restore it.")
    others = record["sha256"].keys() - {home.DATABASE}
    if not all(_stays_inside(name) and home.is_users(name) for name in others):
        raise unusable(backup, "names a file outside its folder")
    return record["sha256"]


def _stays_inside(name: str) -> bool:
    path = PurePath(name)
    return bool(path.parts) and path.as_posix() == name and not path.anchor and ".." not in path.parts
