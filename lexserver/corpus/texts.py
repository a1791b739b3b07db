"""The text that a corpus keeps, so that it can be indexed again without its source files.

It is a folder of gzipped JSON Lines files, in name order. Each is small enough to index as one shard.
"""

import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lexserver.corpus.documents import Document, TaggedWord

PART_CHARACTERS = 4_000_000
PASSAGE_CHARACTERS = 500_000
PASSAGE_SENTENCES = 2_000


def write_parts(folder: Path, prefix: str, documents: Iterable[Document]) -> None:
    lines: list[str] = []
    size = number = 0
    for document in documents:
        for record in _records(document):
            lines.append(json.dumps(record, ensure_ascii=False))
            size += len(lines[-1])
            if size >= PART_CHARACTERS:
                _write(folder / f"{prefix}-{number:06}.jsonl.gz", lines)
                lines, size, number = [], 0, number + 1
    if lines:
        _write(folder / f"{prefix}-{number:06}.jsonl.gz", lines)


def list_parts(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.jsonl.gz"))


def read_part(path: Path) -> Iterator[tuple[Document, bool]]:
    """Each passage, and whether it begins its document. A long document is kept as several."""
    for line in gzip.decompress(path.read_bytes()).splitlines():
        record = json.loads(line)
        sentences = tuple([TaggedWord(*word) for word in words] for words in record.get("sentences", ()))
        passage = Document(
            record.get("name", ""), record.get("metadata", {}), record.get("text", ""), sentences
        )
        yield passage, "name" in record


def _write(path: Path, lines: list[str]) -> None:
    path.write_bytes(gzip.compress("\n".join(lines).encode(errors="replace"), compresslevel=1, mtime=0))


def _records(document: Document) -> Iterator[dict[str, Any]]:
    heading = {"name": document.name, "metadata": document.metadata}
    for start in range(0, len(document.sentences), PASSAGE_SENTENCES):
        yield {**heading, "sentences": document.sentences[start : start + PASSAGE_SENTENCES]}
        heading = {}
    text, start = document.text, 0
    while start < len(text):
        end = start + PASSAGE_CHARACTERS
        if end < len(text):
            cuts = (text.rfind(mark, start + 1, end) for mark in ("\n\n", ". ", "。", "\n", " "))
            end = next((cut + 1 for cut in cuts if cut > 0), end)
        yield {**heading, "text": text[start:end]}
        heading, start = {}, end
