"""A corpus as it is read and kept: documents of raw text, or of words that someone else has tagged."""

from typing import NamedTuple


class TaggedWord(NamedTuple):
    form: str
    lemma: str = ""  # empty if the source has none
    pos: str = ""  # a Universal tag; empty if the source has none, or a tag set that we cannot map
    tag: str = ""  # the source's own tag, such as NN2
    space_after: bool = True


class Document(NamedTuple):
    name: str
    metadata: dict[str, str]
    text: str = ""  # paragraphs, with a blank line between them
    sentences: tuple[list[TaggedWord], ...] = ()  # instead of `text`
