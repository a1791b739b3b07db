"""Many documents in one text file: `# newdoc id = NAME` starts one, and a line is a paragraph."""

import re
from collections.abc import Iterator

from lexserver.corpus.documents import Document

_MARK = "\n# newdoc"
_FIELD = re.compile(r"\n# *(?:meta::)?([\w.-]+) *= *(.*)")


def recognises(suffix: str, head: str) -> bool:
    return _MARK in f"\n{head}"


def read(text: str) -> Iterator[Document]:
    preamble, *parts = f"\n{text}".split(_MARK)
    del text
    yield Document("", {}, _paragraphs(preamble))
    for part in parts:
        heading = part.partition("\n")[0]
        position = len(heading)
        metadata = {}
        while field := _FIELD.match(part, position):
            metadata[field[1]] = field[2].strip()
            position = field.end()
        yield Document(heading.partition("=")[2].strip(), metadata, _paragraphs(part[position:]))


def _paragraphs(lines: str) -> str:
    return "\n\n".join(filter(None, lines.strip().split("\n")))
