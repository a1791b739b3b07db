"""Saved items and other cards as an Anki deck or a spreadsheet."""

import io
import itertools
import re
import sqlite3
import time
from collections.abc import Sequence
from contextlib import closing
from html import escape
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from lexserver.errors import ConflictError
from lexserver.tables import delimited
from lexserver.vocabulary.saved import Saved

COLUMNS = ("item", "gloss", "sentence", "source", "language", "saved", "reading")

# Anki recognises a deck and a note type by these, so a later export updates an earlier one.
_DECK_ID, _NOTE_TYPE_ID, _JAPANESE_NOTE_TYPE_ID = 1_684_203_517, 1_684_203_518, 1_684_203_519
_FIELDS = ("Item", "Gloss", "Sentence", "Source")
_FRONT = '<div class="item">{{Item}}</div><p>{{Sentence}}</p>'
_BACK = '{{FrontSide}}<hr id="answer"><p>{{Gloss}}</p><p class="source">{{Source}}</p>'
_JAPANESE_FRONT = f'<div lang="ja">{_FRONT}</div>'
_JAPANESE_BACK = _BACK.replace(
    "<p>{{Gloss}}</p>", '<p lang="ja">{{Reading}}</p><p>{{Gloss}}</p><p>{{Note}}</p>'
)
_STYLE = """
.card { max-width: 34em; margin: 1em auto; font: 20px/1.5 Georgia, serif; text-align: center; }
.item { font-size: 1.6em; }
.source { font-size: .7em; opacity: .6; }
"""
_CONTROL = re.compile(r"[\x00-\x1f]")  # one of them separates a note's fields
# Anki acts on [sound:…], [latex] and {{…}} even in plain text.
_ANKI_MARKUP = str.maketrans({"[": "&#91;", "{": "&#123;"})


def as_csv(items: Sequence[Saved]) -> bytes:
    rows = ([item[column] for column in COLUMNS] for item in items)
    return "".join(delimited(COLUMNS, rows, ",")).encode("utf-8-sig")  # without the mark, Excel misreads it


def as_anki(items: Sequence[Saved]) -> bytes:
    import genanki

    if not items:
        raise ConflictError("nothing-saved", "There is nothing to export yet. Save a word, or take a test.")
    note_type = _note_type(_NOTE_TYPE_ID, "lexserver", _FIELDS, _FRONT, _BACK)
    japanese = _note_type(
        _JAPANESE_NOTE_TYPE_ID,
        "lexserver Japanese",
        (*_FIELDS, "Reading", "Note"),
        _JAPANESE_FRONT,
        _JAPANESE_BACK,
    )
    deck = genanki.Deck(_DECK_ID, "lexserver")
    for item in reversed(items):
        values = [_inert(item["item"]), _inert(item["gloss"]), _marked(item), _inert(item["source"])]
        identity, kind = [item["language"], item["item"], item["sentence"]], note_type
        if item["language"] == "ja":
            values += [_inert(item["reading"]), _inert(item.get("note", ""))]
            identity, kind = [*identity, item["reading"]], japanese
        deck.add_note(genanki.Note(kind, values, guid=genanki.guid_for(*identity), tags=["lexserver"]))
    # genanki's own `write_to_file` leaves a copy of the notes in the temporary folder.
    package, now = io.BytesIO(), time.time()
    with closing(sqlite3.connect(":memory:")) as collection, ZipFile(package, "w", ZIP_DEFLATED) as archive:
        genanki.Package(deck).write_to_db(collection.cursor(), now, itertools.count(int(now * 1000)))
        collection.commit()
        archive.writestr("collection.anki2", collection.serialize())
        archive.writestr("media", "{}")
    return package.getvalue()


def _note_type(number: int, name: str, fields: Sequence[str], front: str, back: str) -> Any:
    import genanki

    card = {"name": "Meaning", "qfmt": front, "afmt": back}
    return genanki.Model(
        number, name, fields=[{"name": each} for each in fields], templates=[card], css=_STYLE
    )


def _marked(item: Saved) -> str:
    sentence, html, done = item["sentence"], "", 0
    for start, end in item["spans"]:
        html += f"{_inert(sentence[done:start])}<b>{_inert(sentence[start:end])}</b>"
        done = end
    return html + _inert(sentence[done:])


def _inert(text: str) -> str:
    return escape(_CONTROL.sub(" ", text)).translate(_ANKI_MARKUP)
