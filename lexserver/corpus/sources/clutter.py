"""What a folder holds besides its owner's texts: the system's files, saved pages' scripts, and copies."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from lexserver.corpus.sources.source import Source
from lexserver.errors import UserError

_SYSTEM = {"__macosx", "__pycache__", "$recycle.bin", "thumbs.db", "ehthumbs.db", "desktop.ini", "icon\r"}
# "Save page as" puts a page's scripts, styles and adverts in a folder, which it names in the user's language.
_PAGE_PARTS = re.compile(r"(?:[_.]files|-Dateien|_fichiers|_archivos|_arquivos|_bestanden)/")
_COPY_MARK = re.compile(r"(?: - (?:Copy|コピー)| copy(?: \d+)?|のコピー| ?\(\d+\))+(?=\.\w+$)")


def is_system_file(name: str) -> bool:
    # Word keeps a "~$" file beside an open document; editors leave backups that end in "~".
    return name != ".." and (name.startswith((".", "~$")) or name.endswith("~") or name.lower() in _SYSTEM)


def without_clutter(sources: list[Source]) -> list[Source]:
    named = {source.name: source for source in sources}
    pages = {name.rpartition(".")[0] for name in named if PurePosixPath(name).suffix in (".html", ".htm")}
    return [
        source
        for source in sources
        if not any(source.name[: part.start()] in pages for part in _PAGE_PARTS.finditer(source.name))
        and not _is_copy(source, named.get(_COPY_MARK.sub("", source.name), source))
    ]


def _is_copy(source: Source, original: Source) -> bool:
    with suppress(UserError):  # reading it reports the cause
        is_alike = source.name != original.name and source.size == original.size
        return is_alike and source.content() == original.content()
    return False
