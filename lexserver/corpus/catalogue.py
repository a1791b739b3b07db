"""The corpora on this machine: the two that come with lexserver, and those that users add.

A user's corpus is a folder in the home: `text/` and `corpus.json` are what they gave us, and `index-…/`
is made from them.
"""

import json
import re
import shutil
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from gzip import BadGzipFile
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock

from lexserver import paths
from lexserver.cache import is_intact, seal, whole_folder
from lexserver.corpus.artefacts import REFERENCE, STARTER
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.table import ChunkTable
from lexserver.errors import ConflictError, NotFoundError, UserError
from lexserver.progress import Progress, portion, silent
from lexserver.store.restoring import using_home

if TYPE_CHECKING:
    from lexserver.corpus.mining import Miner

DEFAULT = REFERENCE.name
BUILT_IN = {REFERENCE.name: REFERENCE, STARTER.name: STARTER}
FORMAT = 1
_PUBLISHED = "published"  # an empty file in a corpus's folder, so it is backed up and removed with it
_NAME = re.compile(r"\w([\w. -]{0,58}\w)?")


class Corpus:
    def __init__(self, name: str, folder: Path) -> None:
        self.name = name
        self._folder = folder
        # The reference table comes without its text, and borrows the starter corpus's lines.
        self.has_text = name != REFERENCE.name

    @cached_property
    def index(self) -> CorpusIndex:
        return CorpusIndex(self._folder) if self.has_text else open_corpus(STARTER.name).index

    @cached_property
    def table(self) -> ChunkTable:
        return ChunkTable.load(self._folder)

    @cached_property
    def summary(self) -> dict[str, Any]:
        """Its name and language, and its size in tokens, documents and chunks."""
        sizes = json.loads((self._folder / "sizes.json").read_bytes())
        return {"name": self.name, "built_in": self.name in BUILT_IN, "has_text": self.has_text, **sizes}

    @cached_property
    def miner(self) -> "Miner":
        from lexserver.corpus.mining import Miner

        return Miner(self.index)


def open_corpus(name: str = DEFAULT) -> Corpus:
    if name in BUILT_IN:
        return _opened(name, BUILT_IN[name].folder(), 0)
    index = _index_folder(_existing(name))
    if not index.is_dir():
        raise _not_indexed(name)
    return _opened(name, index, index.stat().st_mtime_ns)


def list_corpora(*, private: bool = True) -> list[dict[str, Any]]:
    names = (name for name in (*BUILT_IN, *_user_corpora()) if private or is_published(name))
    return [_listed(name) | {"published": is_published(name)} for name in names]


def is_published(name: str) -> bool:
    return name in BUILT_IN or (name in _user_corpora() and (_root() / name / _PUBLISHED).exists())


def set_published(name: str, published: bool) -> None:
    if name in BUILT_IN:
        raise UserError("built-in", f"“{name}” comes with lexserver, and is always public.")
    with using_home():
        mark = _existing(name) / _PUBLISHED
        if published:
            mark.touch()
        else:
            mark.unlink(missing_ok=True)


def check_new_name(name: str) -> None:
    if not _NAME.fullmatch(name):
        raise UserError(
            "bad-name", "Name the corpus with up to 60 letters, digits, spaces, dots and hyphens."
        )
    if name.casefold() in map(str.casefold, (*BUILT_IN, *_user_corpora())):
        raise ConflictError(
            "corpus-exists", f"There is already a corpus named “{name}”. Remove it, or choose another name."
        )


def add_corpus(
    name: str, locations: Iterable[str], progress: Progress = silent, scheduler: str | None = None
) -> dict[str, Any]:
    """Read, index and mine files, folders or `nltk:NAME`. The corpus appears whole or not at all.

    Given a Dask scheduler's address, its workers do the indexing and mining.
    """
    from lexserver.corpus.building import index_text
    from lexserver.corpus.gathering import keep_text
    from lexserver.corpus.sources import find_sources
    from lexserver.corpus.workers import open_workers

    check_new_name(name)
    sources = find_sources(locations)
    with _changing():
        check_new_name(name)  # again: we may have waited for another add
        with whole_folder(_root() / name) as folder, open_workers(scheduler, folder) as workers:
            unreadable = keep_text(folder / "text", sources, portion(progress, 0, 0.15))
            if not any((folder / "text").iterdir()):
                reasons = "".join(f" {each['name']}: {each['reason']}" for each in unreadable[:3])
                raise UserError("no-text", f"No text could be read, so nothing was added.{reasons}")
            _index_folder(folder).mkdir()
            index_text(_index_folder(folder), folder / "text", portion(progress, 0.15, 1), workers)
            seal(_index_folder(folder))
            language = CorpusIndex(_index_folder(folder)).language.code
            record = {"format": FORMAT, "language": language, "files": len(sources), "unreadable": unreadable}
            (folder / "corpus.json").write_text(json.dumps(record, indent=1), encoding="utf-8")
    progress("", 1)
    return {**open_corpus(name).summary, "files": len(sources), "unreadable": unreadable}


def remove_corpus(name: str) -> None:
    if name in BUILT_IN:
        raise UserError("built-in", f"“{name}” comes with lexserver, and cannot be removed.")
    with _changing():
        _opened.cache_clear()
        # Renamed first, so that an interrupted removal leaves no half a corpus.
        shutil.rmtree(_existing(name).rename(_root() / ".removed.partial"))


def stale_corpora() -> list[str]:
    return [name for name in _user_corpora() if not is_intact(_index_folder(_root() / name))]


def reindex_corpus(name: str, progress: Progress = silent) -> None:
    """Index a corpus again from the text that it keeps."""
    from lexserver.corpus.building import index_text

    with _changing():
        folder = _existing(name)
        if is_intact(_index_folder(folder)):
            return
        for old in (*folder.glob("index-*"), *folder.glob(".index-*")):
            shutil.rmtree(old)
        with whole_folder(_index_folder(folder)) as index:
            try:
                index_text(index, folder / "text", progress)
            except (BadGzipFile, EOFError, zlib.error):
                advice = f"The text of “{name}” is damaged. Restore a backup, or remove the corpus."
                raise ConflictError("corpus-damaged", advice) from None
            seal(index)
    progress("", 1)


def refuse_newer(corpus: Path) -> None:
    with suppress(ValueError, LookupError, TypeError):  # a damaged record must not bar the way to its text
        if json.loads((corpus / "corpus.json").read_bytes())["format"] > FORMAT:
            advice = f"The corpus “{corpus.name}” is from a newer lexserver. Upgrade to open it."
            raise ConflictError("newer-data", advice)


@lru_cache(maxsize=4)
def _opened(name: str, folder: Path, made: int) -> Corpus:
    """`made` tells a corpus from an earlier one of the same name."""
    if name not in BUILT_IN and not is_intact(folder):
        raise _not_indexed(name)
    return Corpus(name, folder)


def _listed(name: str) -> dict[str, Any]:
    """Without `open_corpus`, where a long list would push out the corpora that are in use."""
    folder = BUILT_IN[name].folder() if name in BUILT_IN else _index_folder(_root() / name)
    if is_intact(folder):
        return Corpus(name, folder).summary | {"ready": True}
    unknown = {"language": None, "tokens": 0, "documents": 0, "chunks": 0}
    return {"name": name, "built_in": name in BUILT_IN, "has_text": True, **unknown, "ready": False}


def _not_indexed(name: str) -> UserError:
    advice = (
        f"The corpus “{name}” is waiting to be indexed again, which a server does when it starts. "
        "Try again in a few minutes, or run `lexserver build`."
    )
    return ConflictError("not-built", advice)


@contextmanager
def _changing() -> Iterator[None]:
    """One change at a time, across processes. So a scratch folder found here is from a killed one."""
    with using_home():
        _root().mkdir(exist_ok=True)
        with FileLock(_root() / ".lock"):
            for abandoned in _root().glob(".*.partial"):
                shutil.rmtree(abandoned, ignore_errors=True)
            yield


def _root() -> Path:
    return paths.home() / "corpora"


def _user_corpora() -> list[str]:
    return sorted(record.parent.name for record in _root().glob("[!.]*/corpus.json"))


def _existing(name: str) -> Path:
    if not (_NAME.fullmatch(name) and (_root() / name / "corpus.json").is_file()):
        known = ", ".join((*BUILT_IN, *_user_corpora()))
        raise NotFoundError("no-corpus", f"There is no corpus named “{name}”. These exist: {known}.")
    refuse_newer(_root() / name)
    return _root() / name


def _index_folder(corpus: Path) -> Path:
    return corpus / f"index-{STARTER.stamp}"
