"""A highlighted text outside the app: in a terminal, or as a page that needs no server."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple

import click
import jinja2

from lexserver import paths
from lexserver.reader.layout import COLLOCATION, KINDS, Chunk, Piece, lay_out, wording

_STYLES: dict[str, dict[str, Any]] = {
    "phrasal-verb": {"fg": "blue", "bold": True},
    "idiom": {"fg": "magenta", "bold": True, "italic": True},
    "phrase": {"fg": "yellow", "bold": True},
    "formula": {"fg": "green", "bold": True, "italic": True},
    "compound": {"fg": "cyan"},
    "light-verb": {"fg": "red", "italic": True},
}
# An escape code in a text could recolour the terminal, retitle it or rewrite earlier lines.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_STYLESHEETS = ("base.css", "read-text.css")


class Highlighted(NamedTuple):
    title: str
    text: str
    chunks: Sequence[Chunk]


class Entry(NamedTuple):
    """A line in the list of a text's chunks."""

    chunk: str
    kind: str
    times: int
    wording: str
    gloss: str


def entries(found: Highlighted) -> list[Entry]:
    """Each different chunk, in order of appearance, with the collocations last."""
    uses: dict[tuple[str, str], list[Chunk]] = {}
    for chunk in sorted(found.chunks, key=lambda chunk: chunk["kind"] == COLLOCATION):
        uses.setdefault((chunk["chunk"], chunk["kind"]), []).append(chunk)
    return [
        Entry(name, kind, len(same), printable(wording(found.text, same[0])), same[0]["gloss"] or "")
        for (name, kind), same in uses.items()
    ]


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def terminal_paragraphs(found: Highlighted, colour: bool) -> Iterator[str]:
    """With colour, an underline runs through a chunk and its gap. Without, [chunks] and {collocations}."""
    for pieces in lay_out(printable(found.text), found.chunks):
        yield "".join(_coloured(piece, found.chunks) for piece in pieces) if colour else _bracketed(pieces)


def _coloured(piece: Piece, chunks: Sequence[Chunk]) -> str:
    if "chunk" in piece:
        return click.style(piece["text"], underline=True, **_STYLES[chunks[piece["chunk"]]["kind"]])
    if "collocation" in piece:
        return click.style(piece["text"], underline=True)
    if "gap" in piece and chunks[piece["gap"]]["kind"] != COLLOCATION:
        return click.style(piece["text"], underline=True, dim=True)
    return piece["text"]


def _bracketed(pieces: list[Piece]) -> str:
    def marked(piece: Piece) -> str:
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
            "chunks": found.chunks,
            "entries": entries(found),
            "paragraphs": [_by_gap(pieces) for pieces in lay_out(found.text, found.chunks)],
        }
        for found in texts
    ]
    css = "".join((paths.WEB / "static/css" / name).read_text(encoding="utf-8") for name in _STYLESHEETS)
    return templates.get_template("read-standalone.html").render(articles=articles, kinds=KINDS, css=css)


def _by_gap(pieces: list[Piece]) -> list[tuple[int | None, list[Piece]]]:
    return [(gap, list(run)) for gap, run in groupby(pieces, lambda piece: piece.get("gap"))]
