"""Turn KanjiVG into the arrays and tables that `lexserver.kanji.shapes` reads."""

import json
import sqlite3
from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

import numpy as np

from lexserver import paths
from lexserver.arrays import save_arrays, save_strings
from lexserver.kanji.drawing import sketch
from lexserver.kanji.geometry import normalise, resample
from lexserver.kanji.shapes import Component, is_kanji
from lexserver.progress import Progress
from lexserver.tables import read_table
from lexserver.text.japanese.script import is_kana
from lexserver_indexers.kanji_vg import Glyph, files, read_glyph, trace


def build(folder: Path, progress: Progress) -> None:
    sources = files()
    kanji = list(filter(is_kanji, sources))
    glyphs: dict[str, Glyph] = {}
    for character in dict.fromkeys([*kanji, *sources]):
        glyphs[character] = read_glyph(sources[character])
        if len(glyphs) % 200 == 0:
            progress("Reading KanjiVG", 0.4 * len(glyphs) / len(sources))
    glyphs |= _loose_parts(glyphs)
    typed_as: defaultdict[str, str] = defaultdict(str)
    for alias in read_table(paths.DATA / "kanji" / "parts.tsv"):
        for name in filter(glyphs.__contains__, alias["parts"]):
            typed_as[name] += alias["typed"]
            # ヒ is made of 匕, as far as the eye can tell.
            for kana in (glyphs[typed] for typed in alias["typed"] if is_kana(typed)):
                kana.components.append(Component(name, name, 1, list(range(len(kana.paths)))))

    figures = []
    for glyph in glyphs.values():
        figures.append(normalise(resample([trace(path) for path in glyph.paths])))
        if len(figures) % 200 == 0:
            progress("Tracing strokes", 0.4 + 0.5 * len(figures) / len(glyphs))
    save_arrays(
        folder,
        strokes=np.concatenate(figures),
        starts=np.cumsum([0, *map(len, figures)]),
        in_first_half=np.array(
            [stroke in glyph.first_half for glyph in glyphs.values() for stroke in range(len(glyph.paths))]
        ),
        sketches=np.stack([sketch(figure) for figure in figures[: len(kanji)]]),
    )
    types = sorted({label for glyph in glyphs.values() for label in glyph.types})
    letters = {label: chr(ord("0") + number) for number, label in enumerate(types)}
    save_strings(
        folder,
        kanji=kanji,
        others=list(glyphs)[len(kanji) :],
        stroke_types=("".join(letters[label] for label in glyph.types) for glyph in glyphs.values()),
    )
    _save_tables(folder / "shapes.sqlite", glyphs, kanji, typed_as)


def _loose_parts(glyphs: dict[str, Glyph]) -> dict[str, Glyph]:
    """Components without a file of their own, each cut out of the kanji that it fills most."""
    parts: dict[str, Glyph] = {}
    for host in sorted(glyphs.values(), key=lambda glyph: len(glyph.paths)):
        for part in host.components:
            if part.name not in glyphs and part.name not in parts:
                place = {stroke: number for number, stroke in enumerate(part.strokes)}
                inner = [
                    Component(name, original, depth - part.depth, [place[stroke] for stroke in strokes])
                    for name, original, depth, strokes in host.components
                    if depth > part.depth and set(strokes) <= place.keys()
                ]
                parts[part.name] = Glyph(
                    [host.paths[i] for i in place], [host.types[i] for i in place], inner, []
                )
    return parts


def _save_tables(path: Path, glyphs: dict[str, Glyph], kanji: list[str], typed_as: Mapping[str, str]) -> None:
    with closing(sqlite3.connect(path)) as database, database:
        database.executescript("""
            CREATE TABLE shapes (number INTEGER PRIMARY KEY, paths, components);
            CREATE TABLE parts (part, kanji, copies, PRIMARY KEY (part, kanji)) WITHOUT ROWID;
        """)
        for number, glyph in enumerate(glyphs.values()):
            row = (number, json.dumps(glyph.paths), json.dumps(glyph.components, ensure_ascii=False))
            database.execute("INSERT INTO shapes VALUES (?, ?, ?)", row)
        for number, character in enumerate(kanji):
            places = {
                (name, min(part.strokes))
                for part in glyphs[character].components
                for name in part.name + part.original + typed_as[part.name]
            }
            copies = Counter(name for name, _ in places)
            rows = ((name, number, count) for name, count in copies.items())
            database.executemany("INSERT INTO parts VALUES (?, ?, ?)", rows)
