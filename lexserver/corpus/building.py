"""The two stages that make a corpus: keep the sources' text, then index and mine what was kept."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lexserver.corpus.documents import Document
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.indexing import write_index
from lexserver.corpus.mining import Miner
from lexserver.corpus.shards import Shard, make_shards
from lexserver.corpus.sources import Source, read_documents
from lexserver.corpus.texts import PART_CHARACTERS, list_parts, write_parts
from lexserver.corpus.workers import Mapper
from lexserver.errors import UserError
from lexserver.progress import Progress, portion

GROUP_SOURCES = 2_000


def keep_text(folder: Path, sources: list[Source], run: Mapper, progress: Progress) -> list[dict[str, str]]:
    """Write the sources' text into a folder. Gives the name and reason of each that could not be read."""
    folder.mkdir()
    groups = list(_groups(sources))
    unreadable = []
    progress("reading files", 0)
    for done, failures in enumerate(run(partial(_keep_group, folder), range(len(groups)), groups), 1):
        unreadable += failures
        progress("reading files", done / len(groups))
    return unreadable


def index_text(folder: Path, text: Path, run: Mapper, progress: Progress) -> None:
    parts = list_parts(text)

    def shards() -> Iterator[Shard]:
        for done, made in enumerate(run(make_shards, parts), 1):
            yield from made
            progress("tagging" if done < len(parts) else "indexing", 0.9 * done / len(parts))

    progress("tagging", 0)
    write_index(folder, shards())


def mine_index(folder: Path, progress: Progress) -> None:
    progress("finding chunks", 0)
    index = CorpusIndex(folder)
    table = Miner(index).whole_table(portion(progress, 0, 0.95))
    table.save(folder, tokens=index.size, documents=len(index.document_starts))


def _groups(sources: list[Source]) -> Iterator[list[Source]]:
    """Runs of sources that are each worth one worker's while."""
    group: list[Source] = []
    size = 0
    for source in sources:
        group.append(source)
        size += source.size
        if size >= PART_CHARACTERS or len(group) >= GROUP_SOURCES:
            yield group
            group, size = [], 0
    if group:
        yield group


def _keep_group(folder: Path, number: int, sources: list[Source]) -> list[dict[str, str]]:
    unreadable = []

    def documents() -> Iterator[Document]:
        for source in sources:
            try:
                yield from read_documents(source)
            except UserError as error:
                unreadable.append({"name": source.name, "reason": error.message})

    write_parts(folder, f"{number:06}", documents())
    return unreadable
