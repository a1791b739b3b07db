"""The XML edition of the British National Corpus, and the Spoken BNC2014."""

import re
from collections.abc import Iterator
from typing import Any

from lexserver.corpus.documents import Document, TaggedWord
from lexserver.corpus.sources.sentences import with_spacing
from lexserver.corpus.sources.tagsets import best_tagset
from lexserver.text.files.text import reporting_damage

_SIGN = re.compile(r"<bncDoc\b|<w [^<>]*\b(?:c5|pos)=")
_METADATA = {
    "title": "string(//titleStmt/title)",
    "author": "string(//sourceDesc//author)",
    "year": "substring(//creation/@date[. != '0000'], 1, 4)",
    "genre": "string(//classCode)",
    "type": "string((//wtext | //stext)/@type)",
}


def recognises(suffix: str, head: str) -> bool:
    return head.lstrip().startswith("<") and bool(_SIGN.search(head))


def read(text: str) -> Iterator[Document]:
    from lexserver.text.files.markup import parse_xml

    with reporting_damage("well-formed XML"):
        root = parse_xml(text.lstrip().encode(), "utf-8")
    words = [word for word in root.iter("{*}w", "{*}c", "{*}pc") if (word.text or "").strip()]
    tagset = best_tagset(map(_tag, words))
    sentences: dict[Any, list[TaggedWord]] = {}
    for word in words:
        form, tag = word.text.strip(), _tag(word)
        lemma = word.get("hw") or word.get("lemma", "")
        space_after = word.text[-1].isspace() or bool(word.tail)
        sentence = next(word.iterancestors("{*}s", "{*}u", "{*}p"), root)
        sentences.setdefault(sentence, []).append(
            TaggedWord(form, lemma, tagset.pos(tag, form), tag, space_after)
        )
    # Only the 1994 corpus keeps each word's space inside its element.
    spaced = root.tag == "bncDoc"
    metadata = {
        key: " ".join(value.split()) for key, path in _METADATA.items() if (value := root.xpath(path))
    }
    for element, mode in (("wtext", "written"), ("stext", "spoken")):
        if root.find(element) is not None:
            metadata["mode"] = mode
    yield Document(
        str(root.xpath("string(@xml:id | @id)")),
        metadata,
        sentences=tuple(
            [*sentence[:-1], sentence[-1]._replace(space_after=True)] if spaced else with_spacing(sentence)
            for sentence in sentences.values()
        ),
    )


def _tag(word: Any) -> str:
    return word.get("c5") or word.get("pos", "")
