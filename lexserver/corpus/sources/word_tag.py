"""Running text with a tag on each word: word_TAG, word/TAG, or word_TAG_lemma."""

import re
from collections.abc import Iterator

from lexserver.corpus.documents import Document, TaggedWord
from lexserver.corpus.sources.sentences import split_sentences, with_spacing
from lexserver.corpus.sources.tagsets import best_tagset
from lexserver.text.files.plain import paragraphs

_SHAPES = [
    re.compile(shape)
    for shape in (r"(.+)_([^_a-z]+)_([^_]+)", r"(.+)_([^_]+)()", r"(.+)/([^/]+)()", r"(.+)\|([^|]+)()")
]
# CLAWS output keeps <s> and <text> tags, and the Penn Treebank brackets its noun phrases.
_NOT_WORDS = re.compile(
    r"</?[A-Za-z][^<>\n]*>(?![_/])|(?<!\S)(?:[\[\]]|={5,})(?!\S)|^# newdoc.*", re.MULTILINE
)
_SAMPLE_CHARACTERS = 20_000


def recognises(suffix: str, head: str) -> bool:
    return _shape(head) is not None


def read(text: str) -> Iterator[Document]:
    head = text[:_SAMPLE_CHARACTERS]
    shape = _shape(head) or _SHAPES[0]
    tagset = best_tagset(_tags(shape, head.split()))
    text = _NOT_WORDS.sub("", text)
    is_word_a_line = len(head.split()) < 1.5 * head.count("\n")
    sentences: list[list[TaggedWord]] = []
    for paragraph in (text if is_word_a_line else paragraphs(text)).split("\n\n"):
        words = []
        for token in paragraph.split():
            form, tag, lemma = match.groups() if (match := shape.fullmatch(token)) else (token, "", "")
            words.append(TaggedWord(form, lemma, tagset.pos(tag, form), tag))
        sentences += map(with_spacing, split_sentences(words))
    yield Document("", {}, sentences=tuple(sentences))


def _shape(head: str) -> re.Pattern[str] | None:
    if sum(map(head.count, "_/|")) * 2 < head.count(" "):  # ordinary prose, told at a glance
        return None
    tokens = _NOT_WORDS.sub("", head).split()
    for shape in _SHAPES:
        tags = _tags(shape, tokens)
        # A list of paths or of snake_case names has the shape, but not the tags.
        in_capitals = sum(tag.isupper() for tag in tags) > 0.7 * len(tags) and len(set(tags)) < len(tags)
        if len(tags) > 0.8 * len(tokens) and (best_tagset(tags).name or in_capitals):
            return shape
    return None


def _tags(shape: re.Pattern[str], tokens: list[str]) -> list[str]:
    return [match[2] for match in map(shape.fullmatch, tokens) if match]
