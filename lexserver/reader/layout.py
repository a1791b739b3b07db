"""Chunks laid over their text, as the page, the terminal and stand-alone HTML all draw them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from typing import Any, NamedTuple, NotRequired, TypedDict

Chunk = dict[str, Any]  # as `highlight` answers

Placed = tuple[int, int, int]  # the start and end of a word, and a number that the caller knows it by

Ruby = tuple[int, int, str, bool]  # start, end, kana, and whether it shows whatever the reader knows

COLLOCATION = "collocation"
FUNCTION = "function"  # an expression that only does a particle's or an ending's work, and gets no mark
GRAMMAR = "grammar"  # a pattern of Japanese grammar, which is drawn as a chunk is


class Kind(NamedTuple):
    name: str
    about: str


KINDS = {
    "phrasal-verb": Kind("Phrasal verb", "A verb and a small word that take on a meaning together."),
    "idiom": Kind("Idiom", "Its meaning is not the sum of its words."),
    "phrase": Kind("Fixed phrase", "Words that are used as one unit."),
    "formula": Kind("Formula", "What people say in a certain situation."),
    "compound": Kind("Compound", "Several words that name one thing."),
    "light-verb": Kind("Light verb", "The noun carries the meaning, and chooses its verb."),
    COLLOCATION: Kind("Collocation", "Words that habitually go together."),
    GRAMMAR: Kind("Grammar pattern", "A construction that the JLPT tests."),
}

_PARAGRAPH_BREAK = re.compile(r"(\n\s*\n)")
_JOINER = re.compile(r"[\s,\-‐\u00ad\u200b]*")
# A word split at a line end keeps its hyphen, but must not gain a space.
_SPLIT_WORD = re.compile(r"(?<=\w-)\n(?=\w)")
_LONGEST_SHOWN_GAP = 30


class Piece(TypedDict):
    """A stretch of text that is drawn in one way. Each field with a number is an index into the chunks."""

    text: str
    chunk: NotRequired[int]  # the lexicalised chunk that these words are part of
    collocation: NotRequired[int]
    gap: NotRequired[int]  # the chunk whose parts stand on either side
    grammar: NotRequired[list[int]]  # patterns may overlap
    words: NotRequired[list[Placed]]  # in code points of this piece's text
    ruby: NotRequired[list[Ruby]]  # likewise
    gloss: NotRequired[str]  # outside the app, where a gloss is a piece of its own with no text


def marked_chunks(found: dict[str, Any]) -> list[Chunk]:
    """Those of `highlight`'s chunks that are drawn, and its grammar patterns as chunks of whole words."""
    chunks = [chunk for chunk in found["chunks"] if chunk["kind"] != FUNCTION]
    if not found["grammar"]:
        return chunks
    words = [word["span"] for word in found["words"]]
    starts, ends = zip(*words, strict=True)
    for use in found["grammar"]:
        ranges = (range(bisect_right(ends, start), bisect_left(starts, end)) for start, end in use["spans"])
        if spans := [words[at] for at in dict.fromkeys(chain.from_iterable(ranges))]:
            about = {"gloss": use["explanation"], "gloss_language": "en", "p_known": 1.0}
            named = {"language": "ja", "chunk": use["pattern"], "kind": GRAMMAR, "spans": spans}
            chunks.append(named | about | {"level": use["level"], "example": use["example"]})
    return sorted(chunks, key=lambda chunk: chunk["spans"][0][0])


def lay_out(
    text: str, chunks: Sequence[Chunk], words: Sequence[Placed] = (), ruby: Sequence[Ruby] = ()
) -> list[list[Piece]]:
    """Each paragraph, in as few pieces as will show its chunks. `words` and `ruby` are in order."""
    # What starts, and what stops (None), at each offset.
    changes: dict[int, dict[str, int | None]] = {0: {}, len(text): {}}
    for role, start, end, index in _stretches(text, chunks):
        changes.setdefault(start, {})[role] = index
        changes.setdefault(end, {}).setdefault(role, None)
    paragraphs: list[list[Any]] = [[]]
    roles: dict[str, int] = {}
    layers = [
        (name, own, [each[0] for each in own]) for name, own in (("words", words), ("ruby", ruby)) if own
    ]
    for start, end in pairwise(sorted(changes)):
        roles = {role: index for role, index in (roles | changes[start]).items() if index is not None}
        for position, part in enumerate(_PARAGRAPH_BREAK.split(text[start:end])):
            if position % 2:
                paragraphs.append([])
            elif part:
                piece: dict[str, Any] = {"text": _SPLIT_WORD.sub("", part)}
                for role, index in roles.items():
                    if role.startswith(GRAMMAR):
                        piece.setdefault(GRAMMAR, []).append(index)
                    else:
                        piece[role] = index
                for name, layer, starts in layers:
                    if own := layer[bisect_left(starts, start) : bisect_left(starts, start + len(part))]:
                        piece[name] = _within(part, start, own)
                paragraphs[-1].append(piece)
            start += len(part)
    return [pieces for pieces in paragraphs if pieces]


def _within(part: str, offset: int, spans: Sequence[Any]) -> list[Any]:
    own = [(span[0] - offset, span[1] - offset, *span[2:]) for span in spans]
    if dropped := [found.start() for found in _SPLIT_WORD.finditer(part)]:
        return [(a - bisect_left(dropped, a), b - bisect_left(dropped, b), *rest) for a, b, *rest in own]
    return own


def wording(text: str, chunk: Chunk) -> str:
    """The chunk as this text has it, such as "gave it up". A long gap is left out."""
    runs = _runs(text, chunk)
    shown = text[slice(*runs[0])]
    for (_, gap_start), (start, end) in pairwise(runs):
        shown += (text[gap_start:start] if start - gap_start <= _LONGEST_SHOWN_GAP else " … ") + text[
            start:end
        ]
    return " ".join(_SPLIT_WORD.sub("", shown).split())


def _runs(text: str, chunk: Chunk) -> list[tuple[int, int]]:
    """The chunk's spans, with neighbouring words joined."""
    runs: list[tuple[int, int]] = []
    for start, end in sorted(chunk["spans"]):
        if runs and _JOINER.fullmatch(text, runs[-1][1], start):
            start = runs.pop()[0]
        runs.append((start, end))
    return runs


def _stretches(text: str, chunks: Sequence[Chunk]) -> Iterator[tuple[str, int, int, int]]:
    tied = bytearray(len(text))
    # Where gaps overlap, only one can be drawn: a lexicalised chunk's first, then the outer.
    for index, chunk in sorted(enumerate(chunks), key=lambda pair: pair[1]["kind"] == COLLOCATION):
        runs = _runs(text, chunk)
        if chunk["kind"] == GRAMMAR:
            yield from ((f"{GRAMMAR} {index}", start, end, index) for start, end in runs)
            continue
        for start, end in runs:
            yield COLLOCATION if chunk["kind"] == COLLOCATION else "chunk", start, end, index
        for (_, start), (end, _) in pairwise(runs):
            if not any(tied[start:end]):
                tied[start:end] = b"\1" * (end - start)
                yield "gap", start, end, index
