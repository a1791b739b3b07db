"""An entry as the API gives it, and as every page's word card draws it."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.japanese.jmdict import Entry, Form, Sense
from lexserver.text.japanese.script import fold, has_kanji
from lexserver.words.alignment import align


def shown(entry: Entry, *forms: str) -> dict[str, Any]:
    """`forms` are spellings or readings to head the entry with, in place of its usual ones."""
    word, reading = heading(entry, *forms)
    pieces = align(word, reading) if has_kanji(word) else [(word, word)]
    return {
        "id": entry.id,
        "word": word,
        "reading": reading,
        "furigana": [(text, "" if fold(text) == fold(kana) else kana) for text, kana in pieces],
        "spellings": [form.text for form in entry.spellings],
        "readings": [form.text for form in entry.readings],
        "form_notes": {form.text: list(form.notes) for form in entry.forms if form.notes},
        "senses": [_sense(sense) for sense in entry.senses],
        "common": entry.common,
        "jlpt": entry.jlpt and f"N{entry.jlpt}",
        "zipf": entry.zipf,
    }


def heading(entry: Entry, *forms: str) -> tuple[str, str]:
    """A spelling and a reading that go together. A word that is usually in kana has its reading as both."""
    asked, written = named(entry.readings, forms), named(entry.spellings, forms)
    spelling = written.text if written else None
    if spelling is None:
        usual = next((form for form in entry.readings if form.text == entry.headword), None)
        reading = asked or usual or entry.readings[0]
        spelling = next((form.text for form in entry.spellings if _reads(reading, form.text)), None)
        if spelling is None or usual:
            return reading.text, reading.text
    readings = [form for form in (asked, *entry.readings) if form and _reads(form, spelling)]
    return spelling, (readings or entry.readings)[0].text


def named(listed: Sequence[Form], texts: Sequence[str]) -> Form | None:
    """The form that is one of the texts in any script or width; of several, the first common one."""
    keys = {fold(text) for text in texts if text}
    found = [form for form in listed if fold(form.text) in keys] if keys else []
    return max(found, key=lambda form: form.common, default=None)


def _reads(reading: Form, spelling: str) -> bool:
    return reading.only is None or spelling in reading.only


def _sense(sense: Sense) -> dict[str, Any]:
    labels = dict.fromkeys(_labels()[code] for code in sense.pos if code in _labels())
    return {
        "glosses": list(sense.glosses),
        "pos": list(labels),
        "notes": list(sense.notes),
        "remark": sense.remark,
        "only": list(sense.only or ()),
    }


@cache
def _labels() -> dict[str, str]:
    tags = read_table(paths.DATA / "japanese" / "jmdict-tags.tsv")
    return {row["code"]: row["label"] for row in tags if row["code"]}
