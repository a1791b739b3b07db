import io
import json

import pytest
from openpyxl import Workbook

from lexserver.corpus.sources import find_sources, read_documents

ROWS = [
    ("No.", "Author (family name)", "Text"),
    (1, "Zoë Hart", "It was time."),
    (2, "Reed", "Time and again we left."),
]
CSV = "".join(";".join(map(str, row)) + "\r\n" for row in ROWS)
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]


def workbook():
    book = Workbook()
    for row in [("Citations",), (), *ROWS]:
        book.active.append(row)
    book.create_sheet("Empty")
    book.save(content := io.BytesIO())
    return content.getvalue()


SAVED = {
    "excel.csv": CSV.encode("cp1252"),
    "titled.csv": f"Citations for time;;\r\nExported:;2024-03-01;\r\n;;\r\n{CSV}".encode("utf-8-sig"),
    "grouped.csv": f"Source;;Citation\r\n{CSV}".encode(),
    "padded.csv": CSV.replace(";", " ; ").replace("Zoë ", "Zoë\u00a0").encode(),
    "book.xlsx": workbook(),
    "list.json": json.dumps(RECORDS, indent=1).encode(),
    "lines.jsonl": "".join(f"{json.dumps(record)}\n" for record in RECORDS).encode(),
}


def documents(path, content):
    path.write_bytes(content)
    return list(read_documents(*find_sources([str(path)])))


@pytest.mark.parametrize("name", SAVED)
def test_a_table_reads_alike_however_it_was_saved(tmp_path, name):
    first, second = documents(tmp_path / name, SAVED[name])
    assert (first.text, second.text) == (ROWS[1][2], ROWS[2][2])
    assert first.metadata == {"file": name, "No.": "1", "Author (family name)": "Zoë Hart"}


def test_a_first_row_of_text_is_no_header(tmp_path):
    found = documents(tmp_path / "a.tsv", b"Ann\tIt was time.\nTom\tTime and again we left.\n")
    assert [document.metadata["column 1"] for document in found] == ["Ann", "Tom"]
