"""A highlighted text outside the app: in a terminal, or as a page that needs no server."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import click
import jinja2

from lexserver import paths
from lexserver.reader.coverage import COMFORTABLE, Found, coverage, free_words, is_unit, is_unknown
from lexserver.reader.layout import COLLOCATION, GRAMMAR, KINDS, Chunk, Piece, Ruby, lay_out, wording
from lexserver.text.terminal import printable

_STYLES: dict[str, dict[str, Any]] = {
    "phrasal-verb": {"fg": "blue", "bold": True},
    "idiom": {"fg": "magenta", "bold": True, "italic": True},
    "phrase": {"fg": "yellow", "bold": True},
    "formula": {"fg": "green", "bold": True, "italic": True},
    "compound": {"fg": "cyan"},
    "light-verb": {"fg": "red", "italic": True},
}
_HELPFUL = 5
_STYLESHEETS = ("base.css", "read-text.css")


class Highlighted(NamedTuple):
    title: str
    text: str
    chunks: list[Chunk]
    words: list[Found] | None = None  # given only if glosses are wanted
    language: str = "en"
    ruby: Sequence[Ruby] = ()


class Entry(NamedTuple):
    """A line in the list of a text's chunks."""

    chunk: str
    kind: str
    times: int
    wording: str
    gloss: str


def entries(found: Highlighted) -> list[Entry]:
    """Each different chunk, in order of appearance, with collocations and grammar last."""
    uses: dict[tuple[str, str], list[Chunk]] = {}
    for chunk in sorted(found.chunks, key=lambda chunk: chunk["kind"] in (COLLOCATION, GRAMMAR)):
        uses.setdefault((chunk["chunk"], chunk["kind"]), []).append(chunk)
    return [
        Entry(name, kind, len(same), printable(wording(found.text, same[0])), _meaning(same[0]))
        for (name, kind), same in uses.items()
    ]


def _meaning(chunk: Chunk) -> str:
    return f"{chunk['level']}: {chunk['gloss']}" if "level" in chunk else chunk["gloss"] or ""


def furigana_of(words: list[Found], wanted: bool) -> list[Ruby]:
    """The author's, and if they are `wanted`, those that the reader needs."""
    shown = (
        word for word in words if word.get("needs_furigana") and (wanted or word["reading_from"] == "author")
    )
    return [(start, end, kana, True) for word in shown for start, end, kana in word["furigana"]]


def terminal_paragraphs(found: Highlighted, colour: bool) -> Iterator[str]:
    """With colour, an underline runs through a chunk and its gap. Without, [chunks] and {collocations}."""
    for paragraph in _glossed(found._replace(text=printable(found.text))):
        pieces = list(map(_with_readings, paragraph))
        yield "".join(_coloured(piece, found.chunks) for piece in pieces) if colour else _bracketed(pieces)


def _annotated(piece: Piece) -> Iterator[tuple[str, str]]:
    """A piece's text in parts, each with the kana over it, if any."""
    done = 0
    for start, end, kana, _ in piece.get("ruby", ()):
        yield piece["text"][done:start], ""
        yield piece["text"][start:end], kana
        done = end
    yield piece["text"][done:], ""


def _with_readings(piece: Piece) -> Piece:
    """A terminal has no room above a line, so the kana of neighbouring kanji follow them together."""
    written = ""
    for has_kana, run in groupby((part for part in _annotated(piece) if part[0]), lambda part: bool(part[1])):
        text, kana = map("".join, zip(*run, strict=True))
        written += f"{text}《{printable(kana)}》" if has_kana else text
    return piece | {"text": written}


def _part(piece: Piece, start: int, end: int) -> Piece:
    ruby = [
        (a - start, b - start, kana, fixed) for a, b, kana, fixed in piece.get("ruby", ()) if start <= a < end
    ]
    return piece | {"text": piece["text"][start:end], "ruby": ruby}


def coverage_line(found: Highlighted) -> str:
    total, known, items = coverage(free_words(found.words or [], found.chunks), found.chunks)
    new = {one.get("lemma") or one["chunk"] for one in _to_gloss(found)}
    helpful = ", ".join([one["item"] for one in items if one["item"] in new][:_HELPFUL])
    line = (
        f"You know about {100 * known // max(total, 1)}% of this text, and comfort takes {COMFORTABLE:.0%}."
    )
    return f"{line} Most useful: {helpful}." if helpful else line


def _to_gloss(found: Highlighted) -> list[Found]:
    if found.words is None:
        return []
    items = [*free_words(found.words, found.chunks), *filter(is_unit, found.chunks)]
    return [item for item in items if is_unknown(item) and item["gloss"]]


def _glossed(found: Highlighted) -> Iterator[list[Piece]]:
    """Each paragraph, with a piece for each gloss after the last word of its item."""
    items = _to_gloss(found)
    last_words = (item.get("span") or max(item["spans"]) for item in items)
    ends = sorted((start, end, number) for number, (start, end) in enumerate(last_words))
    for pieces in lay_out(found.text, found.chunks, ends, found.ruby):
        cut: list[Piece] = []
        for piece in pieces:
            done = 0
            for _, end, number in piece.get("words", ()):
                cut.append(_part(piece, done, end))
                cut.append({"text": "", "gloss": printable(items[number]["gloss"])})
                done = end
            if done < len(piece["text"]):
                cut.append(_part(piece, done, len(piece["text"])))
        yield cut


def _coloured(piece: Piece, chunks: Sequence[Chunk]) -> str:
    if "gloss" in piece:
        return click.style(f" ‹{piece['gloss']}›", dim=True)
    if "chunk" in piece:
        return click.style(piece["text"], underline=True, **_STYLES[chunks[piece["chunk"]]["kind"]])
    if "collocation" in piece:
        return click.style(piece["text"], underline=True)
    if "gap" in piece and chunks[piece["gap"]]["kind"] != COLLOCATION:
        return click.style(piece["text"], underline=True, dim=True)
    return piece["text"]


def _bracketed(pieces: list[Piece]) -> str:
    def marked(piece: Piece) -> str:
        if "gloss" in piece:
            return f" ‹{piece['gloss']}›"
        words = piece["text"].strip()
        is_marked = words and "collocation" in piece
        return piece["text"].replace(words, f"{{{words}}}", 1) if is_marked else piece["text"]

    return "".join(
        "".join(map(marked, run)) if chunk is None else f"[{''.join(piece['text'] for piece in run)}]"
        for chunk, run in groupby(pieces, lambda piece: piece.get("chunk"))
    )


def standalone_html(texts: Sequence[Highlighted]) -> str:
    templates = jinja2.Environment(loader=jinja2.FileSystemLoader(paths.WEB / "templates"), autoescape=True)
    articles = [
        {
            "title": found.title,
            "language": found.language,
            "chunks": found.chunks,
            "entries": entries(found),
            "paragraphs": [_by_gap(pieces) for pieces in _glossed(found)],
        }
        for found in texts
    ]
    css = "".join((paths.WEB / "static/css" / name).read_text(encoding="utf-8") for name in _STYLESHEETS)
    return templates.get_template("read-standalone.html").render(
        articles=articles, kinds=KINDS, css=css, annotated=_annotated
    )


def _by_gap(pieces: list[Piece]) -> list[tuple[int | None, list[Piece]]]:
    return [(gap, list(run)) for gap, run in groupby(pieces, lambda piece: piece.get("gap"))]
