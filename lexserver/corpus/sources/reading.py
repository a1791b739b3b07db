"""From one source to its documents."""

from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath

from lexserver.corpus.documents import Document
from lexserver.corpus.sources import archives, bnc, conllu, newdoc, table, vertical, word_tag
from lexserver.corpus.sources.source import NLTK_PREFIX, Source
from lexserver.errors import UserError
from lexserver.text.files.decoding import decode
from lexserver.text.files.formats import finished, read_binary, read_decoded
from lexserver.text.files.text import Text

# Each has `recognises(suffix, head)` and `read(text)`. CoNLL-U has "# newdoc" lines too, so it comes first.
_FORMATS = (conllu, bnc, vertical, word_tag, newdoc, table)
_HEAD_CHARACTERS = 20_000


def read_documents(source: Source) -> Iterator[Document]:
    """The documents of a source. Raises UserError, naming the cause, if it cannot be read."""
    path = PurePosixPath(source.name)
    place = {"file": path.name} | ({"folder": str(path.parent)} if path.parent.name else {})
    count = 0
    for document in _documents(source):
        if document.text or document.sentences:
            count += 1
            name = document.name or (source.name if count == 1 else f"{source.name} ({count})")
            yield document._replace(name=name, metadata=place | document.metadata)
    if not count:
        raise UserError("no-text", "The file has no text in it.")


def _documents(source: Source) -> Iterable[Document]:
    if source.location.startswith(NLTK_PREFIX):
        from lexserver.corpus.sources.nltk_corpora import read_nltk

        return [read_nltk(source)]
    name = source.name.lower()
    if name.endswith(archives.COMPRESSED_SUFFIXES):
        name = name.rpartition(".")[0]
    content = archives.unpacked(_content(source))
    if found := read_binary(name, content):
        return [_document(found)]
    text = decode(content)
    del content
    for reader in _FORMATS:
        if reader.recognises(PurePosixPath(name).suffix, text[:_HEAD_CHARACTERS]):
            return reader.read(text)
    return [_document(read_decoded(name, text))]


def _content(source: Source) -> bytes:
    path = Path(source.location)
    try:
        if source.member is not None:
            return archives.read_member(path, source.member)
        if source.name.lower().endswith(archives.ARCHIVE_SUFFIXES):
            archives.open_archive(path)  # it could not be listed, and this says why
        archives.check_size(path.stat().st_size, archives.MAX_FILE_BYTES)
        return path.read_bytes()
    except OSError as error:
        raise UserError("unreadable-file", f"The file cannot be opened: {error.strerror}.") from error


def _document(found: Text) -> Document:
    title, text = finished("", found)
    return Document("", {"title": title} if title else {}, text)
