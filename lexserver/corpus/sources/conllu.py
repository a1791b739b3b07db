"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator

from lexserver.corpus.documents import Document, TaggedWord
from lexserver.corpus.sources.tagsets import best_tagset
from lexserver.errors import UserError

_COLUMNS = 10
_FIRST_WORD = re.compile(r"^1(?:\t[^\t\n]*){9}\s*?$", re.MULTILINE)
_COMMENT = re.compile(r"#\s*(?:newdoc |meta::)?([\w.-]+)\s*=\s*(.*)")
_OF_A_SENTENCE = re.compile(r"id$|sent_|text|s_|global\.|speaker|addressee|translit|transition")
_TAG_COLUMNS = re.compile(r"^\d+\t[^\t\n]*\t[^\t\n]*\t([^\t\n]*)\t([^\t\n]*)", re.MULTILINE)
_SAMPLE_CHARACTERS = 200_000


def recognises(suffix: str, head: str) -> bool:
    return suffix == ".conllu" or bool(re.match(r"\s*(?:#|1[\t-])", head) and _FIRST_WORD.search(head))


def read(text: str) -> Iterator[Document]:
    sample = _TAG_COLUMNS.findall(text, 0, _SAMPLE_CHARACTERS)
    # CoNLL-X and some taggers put their own tags in the Universal column, or leave it empty.
    coarse, fine = (best_tagset(tags[column] for tags in sample) for column in (0, 1))
    name, metadata = "", dict[str, str]()
    sentences: list[list[TaggedWord]] = []
    range_end, space_after_range = "", True
    in_sentence = False
    for number, line in enumerate(text.split("\n"), 1):
        if line.startswith(("# newdoc id", "#newdoc id")) or line.rstrip() == "# newdoc":
            yield Document(name, metadata, sentences=tuple(sentences))
            name, metadata, sentences = line.partition("=")[2].strip(), {}, []
        if line.startswith("#") or not line.strip():
            in_sentence = in_sentence and line.startswith("#") and bool(sentences)
            if not sentences and (field := _COMMENT.match(line)) and not _OF_A_SENTENCE.match(field[1]):
                metadata[field[1]] = field[2].strip()
            continue
        position, form, lemma, upos, xpos, *_, misc = _fields(line, number)
        space_after = "SpaceAfter=No" not in misc
        if "-" in position:
            range_end, space_after_range = position.partition("-")[2], space_after
        if not position.isdigit():  # a range or an empty node
            continue
        if range_end:
            space_after = position == range_end and space_after_range
            range_end = "" if position == range_end else range_end
        if not in_sentence or position == "1":
            sentences.append([])
            in_sentence = True
        tag = next((tag for tag in (xpos, upos) if tag != "_"), "")
        pos = coarse.pos(upos, form) or fine.pos(xpos, form)
        sentences[-1].append(TaggedWord(form, "" if lemma == "_" else lemma, pos, tag, space_after))
    yield Document(name, metadata, sentences=tuple(sentences))


def _fields(line: str, number: int) -> list[str]:
    fields = line.strip().split("\t" if "\t" in line else None)
    if len(fields) != _COLUMNS or not fields[0][0].isdigit():
        raise UserError(
            "damaged-file",
            f"Line {number} is not CoNLL-U, which has a word's number and nine more columns between tabs.",
        )
    return fields
