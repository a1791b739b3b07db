"""From one source to its documents."""

from collections.abc import Iterable, Iterator
from pathlib import PurePosixPath

from lexserver.corpus.documents import Document
from lexserver.corpus.sources import archives, bnc, conllu, newdoc, records, table, vertical, word_tag
from lexserver.corpus.sources.source import NLTK_PREFIX, Source
from lexserver.errors import UserError
from lexserver.text.files.decoding import decode
from lexserver.text.files.formats import finished, read_binary, read_decoded
from lexserver.text.files.text import Text

# Each has `recognises(suffix, head)` and `read(text)`. CoNLL-U has "# newdoc" lines too, so it comes first.
_FORMATS = (records, conllu, bnc, vertical, word_tag, newdoc, table)
_NOT_PROSE = (".js", ".css", ".svg", ".url", ".lnk", ".webloc", ".ini")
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
    suffix = PurePosixPath(name.removesuffix(".download")).suffix
    if suffix in _NOT_PROSE:
        raise UserError("not-text", "The file is a script, a style sheet, a drawing or a link.")
    content = archives.unpacked(source.content())
    if suffix in (".xlsx", ".xlsm"):
        from lexserver.text.files.books import read_workbook

        return (document for _, rows in read_workbook(content) for document in table.read_rows(rows))
    if found := read_binary(name, content):
        return [_document(found)]
    text = decode(content)
    del content
    for reader in _FORMATS:
        if reader.recognises(suffix, text[:_HEAD_CHARACTERS]):
            return reader.read(text)
    return [_document(read_decoded(name, text))]


def _document(found: Text) -> Document:
    title, text = finished("", found)
    return Document("", {"title": title} if title else {}, text)
