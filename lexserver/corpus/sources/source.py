"""One unit of reading, small enough to send to a worker process."""

from pathlib import Path
from typing import NamedTuple

from lexserver.corpus.sources import archives
from lexserver.text.files.text import reporting_unreadable

NLTK_PREFIX = "nltk:"


class Source(NamedTuple):
    name: str  # its path from the folder or archive that was asked for, such as novels/emma.txt
    size: int  # estimated unpacked bytes
    location: str  # a file's absolute path, or nltk:NAME
    member: str | None = None  # its name inside an archive or an NLTK corpus

    def content(self) -> bytes:
        """The bytes of a file, or of an archive's member."""
        path = Path(self.location)
        with reporting_unreadable():
            if self.member is not None:
                return archives.read_member(path, self.member)
            if self.name.lower().endswith(archives.ARCHIVE_SUFFIXES):
                archives.open_archive(path)  # it could not be listed, and this says why
            archives.check_size(path.stat().st_size, archives.MAX_FILE_BYTES)
            return path.read_bytes()
