"""Read a corpus's sources, and keep their text."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from lexserver.corpus.documents import Document
from lexserver.corpus.sources import Source, read_documents
from lexserver.corpus.texts import PART_CHARACTERS, write_parts
from lexserver.corpus.workers import map_on_cores
from lexserver.errors import UserError
from lexserver.progress import Progress
from lexserver.text.english.language import ANOTHER_SCRIPT, other_language
from lexserver.text.japanese.language import is_japanese, japanese_characters

GROUP_SOURCES = 500
_OPENING = 200  # characters


def keep_text(folder: Path, sources: list[Source], progress: Progress) -> list[dict[str, str]]:
    """Write the sources' text into a folder. Gives the name and reason of each that could not be read."""
    folder.mkdir()
    groups = list(enumerate(_groups(sources)))
    unreadable = []
    progress("reading files", 0)
    for done, failures in enumerate(map_on_cores(partial(_keep_group, folder), groups), 1):
        unreadable += failures
        progress("reading files", done / len(groups))
    return unreadable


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


def _keep_group(folder: Path, group: tuple[int, list[Source]]) -> list[dict[str, str]]:
    number, sources = group
    unreadable = []

    def documents() -> Iterator[Document]:
        for source in sources:
            foreign, is_foreign = 0, None
            try:
                for document in read_documents(source):
                    # One row of a table says too little, so it is taken to be like the one before.
                    if is_foreign is not False or len(document.text) > _OPENING:
                        is_foreign = _is_foreign(document)
                    foreign += is_foreign
                    if not is_foreign:
                        yield document
            except UserError as error:
                unreadable.append({"name": source.name, "reason": error.message})
            if foreign:
                which = "One document in it is" if foreign == 1 else f"{foreign:,} documents in it are"
                reason = f"{which} not in English or Japanese. Text in another script must come tagged."
                unreadable.append({"name": source.name, "reason": reason})

    write_parts(folder, f"{number:06}", documents())
    return unreadable


def _is_foreign(document: Document) -> bool:
    """Our tokenisers make nonsense of another script. A tagged document brings its own tokens."""
    opening = document.text[:_OPENING]
    if len(opening.encode(errors="replace")) < 1.5 * len(opening) or japanese_characters(opening):
        return False
    return not is_japanese(document.text) and other_language(document.text) == ANOTHER_SCRIPT
