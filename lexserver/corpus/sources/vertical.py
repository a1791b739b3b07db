"""Vertical text (VRT), as CWB, Sketch Engine and TreeTagger use it: a word a line, among XML-like tags.

It is not XML. Attributes go unquoted, and `&` and `<` stand bare.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from lexserver.corpus.documents import Document, TaggedWord
from lexserver.corpus.sources.sentences import split_sentences, with_spacing
from lexserver.corpus.sources.tagsets import Tagset, best_tagset

_SUFFIXES = (".vrt", ".vert", ".vertical")
_STRUCTURE = re.compile(r"\s*<(/?)([A-Za-z_][\w:.-]*+|[!?])(.*)>\s*")
_ATTRIBUTE = re.compile(r"""(?<![\w:.-])([\w:.-]++)\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_WORD_AND_TAB = re.compile(r"^\S+\t\S", re.MULTILINE)
_ENTITY = re.compile(r"&#?\w{1,32};")
_LEMPOS_SUFFIX = re.compile(r"-[a-z]$")
_DOCUMENTS = ("doc", "text", "file", "article", "document")
_BLOCKS = ("s", "sentence", "p", "paragraph", "u", "head", *_DOCUMENTS)
_NO_LEMMA = ("<unknown>", "@card@", "@ord@", "_")
_SAMPLE_CHARACTERS = 100_000


class _Columns(NamedTuple):
    """Files differ in the order of their columns, and seldom declare it."""

    tag: int | None
    lemma: int | None
    tagset: Tagset
    lempos: bool  # Sketch Engine writes the lemma as fish-n

    def word(self, fields: list[str]) -> TaggedWord:
        tag, lemma = (fields[at] if at and at < len(fields) else "" for at in (self.tag, self.lemma))
        if self.lempos:
            lemma = _LEMPOS_SUFFIX.sub("", lemma)
        return TaggedWord(
            fields[0], "" if lemma in _NO_LEMMA else lemma, self.tagset.pos(tag, fields[0]), tag
        )


def recognises(suffix: str, head: str) -> bool:
    if suffix in _SUFFIXES:
        return True
    rows = _rows(head) if "\t" in head else []
    if not rows or len(_WORD_AND_TAB.findall(head)) < 0.9 * len(rows):
        return False
    return bool(re.search(r"^<s[ >]", head, re.MULTILINE) or _columns(rows).tagset.name)


def read(text: str) -> Iterator[Document]:
    head = text[:_SAMPLE_CHARACTERS]
    columns = _columns(_rows(head))
    has_sentences = re.search(r"<(?:s|sentence)[\s>]", head)
    has_glue = "<g/>" in text or "<g />" in text
    enclosing: dict[str, dict[str, str]] = {}
    sentences: list[list[TaggedWord]] = []
    words: list[TaggedWord] = []
    for line in f"{text}\n</doc>".split("\n"):
        if not (structure := _structure(line)):
            if line.strip():
                words.append(columns.word(_fields(line)))
                continue
            if has_sentences:
                continue
        closing, element, attributes = structure.groups() if structure else ("", "p", "")
        element = element.lower()
        if element == "g" and words:
            words[-1] = words[-1]._replace(space_after=False)
        if element in _BLOCKS and words:
            found = [words] if has_sentences else split_sentences(words)
            sentences += found if has_glue else map(with_spacing, found)
            words = []
        if element in _DOCUMENTS:
            metadata = {key: value for outer in enclosing.values() for key, value in outer.items()}
            yield Document(metadata.pop("id", ""), metadata, sentences=tuple(sentences))
            sentences = []
            enclosing.pop(element, None)
            if not closing:
                pairs = _ATTRIBUTE.findall(attributes)
                enclosing[element] = {key: _unescaped("".join(value)) for key, *value in pairs}


def _structure(line: str) -> re.Match[str] | None:
    # TreeTagger's line for the word "<b>" ends in "<unknown>", and is no tag.
    return _STRUCTURE.fullmatch(line) if "<" in line and ">\t" not in line.rstrip() else None


def _fields(line: str) -> list[str]:
    return [field.strip() for field in _unescaped(line).strip().split("\t" if "\t" in line else None)] or [""]


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text


def _rows(head: str) -> list[list[str]]:
    return [_fields(line) for line in head.split("\n") if line.strip() and not _structure(line)]


def _columns(rows: list[list[str]]) -> _Columns:
    width = sorted(map(len, rows))[len(rows) // 2] if rows else 0
    rows = [row for row in rows if len(row) == width]
    others = range(1, width)

    def lemma_share(at: int) -> float:
        return sum(row[at][:2].lower() == row[0][:2].lower() for row in rows) / len(rows)

    # A column of lower-cased forms is as like the word as the lemma is, but comes later.
    lemma = next((at for at in others if lemma_share(at) > 0.6), None)
    tagsets = {at: best_tagset(row[at] for row in rows) for at in others if at != lemma}
    tag = next((at for at, tagset in tagsets.items() if tagset.name), next(iter(tagsets), None))
    lempos = (
        lemma is not None and sum(bool(_LEMPOS_SUFFIX.search(row[lemma])) for row in rows) > len(rows) / 2
    )
    return _Columns(tag, lemma, tagsets[tag] if tag else best_tagset([]), lempos)
