"""One unit of reading, small enough to send to a worker process."""

from typing import NamedTuple

NLTK_PREFIX = "nltk:"


class Source(NamedTuple):
    name: str  # its path from the folder or archive that was asked for, such as novels/emma.txt
    size: int  # estimated unpacked bytes
    location: str  # a file's absolute path, or nltk:NAME
    member: str | None = None  # its name inside an archive or an NLTK corpus
