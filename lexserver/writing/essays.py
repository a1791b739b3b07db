"""A class's compositions, from files, folders, archives and spreadsheets. None is dropped in silence."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from lexserver.corpus.sources.archives import ARCHIVE_SUFFIXES, open_archive, read_member
from lexserver.corpus.sources.finding import find_sources
from lexserver.corpus.sources.source import Source
from lexserver.errors import TooLargeError, UserError
from lexserver.text.files import read_text
from lexserver.text.japanese.script import visible
from lexserver.writing.sheets import delimited_rows, named_texts, workbook_sheets

MOST_ESSAYS = 1000
MOST_CLASS_CHARACTERS = 1_000_000
MOST_BYTES = 64 * 2**20
TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xlsm")


class Essay(NamedTuple):
    name: str
    text: str
    problem: UserError | None = None  # why its file could not be read


class _File(NamedTuple):
    name: str
    size: int
    read: Callable[[], bytes]


def read_essays(locations: Iterable[str], column: str | None = None) -> list[Essay]:
    """`column` names the column of a spreadsheet that holds the text, if that is not plain to see."""
    return _gather(_files(locations), column)


def read_uploads(uploads: Iterable[tuple[str, bytes]], column: str | None = None) -> list[Essay]:
    files = []
    with TemporaryDirectory() as folder:
        for number, (name, content) in enumerate(uploads):
            if suffix := next(filter(name.lower().endswith, ARCHIVE_SUFFIXES), None):
                path = Path(folder, f"{number}{suffix}")
                path.write_bytes(content)
                files += [
                    file._replace(name=file.name.replace(path.name, name, 1)) for file in _files([str(path)])
                ]
            else:
                files.append(_File(name, len(content), partial(bytes, content)))
        return _gather(files, column)


def _files(locations: Iterable[str]) -> list[_File]:
    return [_File(one.name, one.size, partial(_content, one)) for one in find_sources(locations)]


def _content(source: Source) -> bytes:
    path = Path(source.location)
    if source.member:
        return read_member(path, source.member)
    try:
        if source.name.lower().endswith(ARCHIVE_SUFFIXES):
            open_archive(path)  # it was not listed, and this says why
        return path.read_bytes()
    except OSError as error:
        raise UserError("unreadable-file", f"The file cannot be read: {error.strerror}.") from error


def _gather(files: list[_File], column: str | None) -> list[Essay]:
    _check(len(files), MOST_ESSAYS, "files")
    _check(sum(file.size for file in files) // 2**20, MOST_BYTES // 2**20, "MB of files")
    essays: list[Essay] = []
    for file, name in zip(files, _short_names([file.name for file in files]), strict=True):
        try:
            essays += list(_essays(file, name, column, alone=len(files) == 1))
        except UserError as error:
            if len(files) == 1:
                raise
            essays.append(Essay(name, "", error))
        _check(len(essays), MOST_ESSAYS, "compositions")
        _check(sum(len(essay.text) for essay in essays), MOST_CLASS_CHARACTERS, "characters")
    if not essays:
        raise UserError("no-compositions", "There are no compositions there. Give a file or a row for each.")
    return essays


def _essays(file: _File, name: str, column: str | None, *, alone: bool) -> Iterator[Essay]:
    content, suffix = file.read(), PurePosixPath(file.name).suffix.lower()
    if suffix in (".xlsx", ".xlsm"):
        sheets = {title: rows for title, rows in workbook_sheets(content).items() if any(map(any, rows))}
    elif suffix in TABLE_SUFFIXES or _is_unicode_text(content):
        sheets = {"": delimited_rows(content)}
    else:
        yield Essay(name, read_text(file.name, content).text)
        return
    for title, rows in sheets.items():
        prefix = ("" if alone else f"{name}: ") + (f"{title}: " if len(sheets) > 1 else "")
        yield from (Essay(prefix + writer, text) for writer, text in named_texts(rows, column))


def _is_unicode_text(content: bytes) -> bool:
    """Excel's “Unicode Text” is a table in UTF-16 with tabs, though it is named .txt."""
    if not content.startswith(b"\xff\xfe"):
        return False
    with suppress(UserError):
        rows = [row for row in delimited_rows(content) if row]
        tabbed = "\t".encode("utf-16-le") in content
        return tabbed and len(rows) > 1 and all(len(row) > 1 for row in rows) and any(row[0] for row in rows)
    return False


def _short_names(names: list[str]) -> list[str]:
    """Without the folders that all share, nor the suffix, unless it tells two apart."""
    paths = [PurePosixPath(visible(name).replace("\\", "/")).parts or ("Untitled",) for name in names]
    while len({path[0] for path in paths}) == 1 and all(len(path) > 1 for path in paths):
        paths = [path[1:] for path in paths]
    whole = ["/".join(path) for path in paths]
    stems = [name.removesuffix(PurePosixPath(name).suffix) for name in whole]
    return [stem if stems.count(stem) == 1 else name for stem, name in zip(stems, whole, strict=True)]


def _check(size: int, limit: int, unit: str) -> None:
    if size > limit:
        raise TooLargeError("too-large", f"A class may have {limit:,} {unit}. Give it in parts.")
