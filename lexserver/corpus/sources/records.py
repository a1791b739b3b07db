"""JSON Lines, or a JSON list, with an object for each text. It is read as a table, without nested values."""

import json
from collections.abc import Iterator

from lexserver.corpus.documents import Document
from lexserver.corpus.sources.table import SAMPLE_ROWS, documents_of
from lexserver.text.files.text import reporting_damage


def recognises(suffix: str, head: str) -> bool:
    return suffix in (".json", ".jsonl", ".ndjson")


def read(text: str) -> Iterator[Document]:
    with reporting_damage("JSON with an object for each text"):
        if text.lstrip().startswith("["):
            records = json.loads(text)
        else:
            records = [json.loads(line) for line in text.split("\n") if line.strip()]
        keys = list({key: None for record in records[:SAMPLE_ROWS] for key in record})
        return documents_of(keys, [[_cell(record.get(key)) for key in keys] for record in records])


def _cell(value: object) -> str:
    return str(value) if isinstance(value, str | int | float) else ""
