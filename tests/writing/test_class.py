import csv
import io
import json
from itertools import combinations
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import numpy as np
import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.errors import TooLargeError, UserError
from lexserver.writing.classroom import as_csv, assess_class, bands, percentile_grades
from lexserver.writing.essays import Essay, read_essays, read_uploads
from lexserver.writing.sheets import workbook_sheets
from tests.writing.texts import ADVANCED, BEGINNER, MIDDLE, ON_FAMILY

ROWS = [["田中", f"私の家族\n{BEGINNER}"], ["李", f'{MIDDLE}\n"a, b; c"'], ["欠席", ""]]
EXPECTED = [Essay(*row) for row in ROWS]


def table(rows, delimiter=","):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(rows)
    return file.getvalue()


@pytest.mark.parametrize("header", [[], [["name", "text"]], [["作文の課題"], [], ["氏名", "作文"]]])
@pytest.mark.parametrize(
    ("encoding", "delimiter"), [("cp932", ","), ("utf-8-sig", ","), ("utf-8", ";"), ("utf-16", "\t")]
)
def test_tables_as_excel_saves_them(header, encoding, delimiter):
    assert read_uploads([("a.csv", table(header + ROWS, delimiter).encode(encoding))]) == EXPECTED


def test_unicode_text_and_workbooks(tmp_path):
    assert read_uploads([("a.txt", table(ROWS, "\t").encode("utf-16"))]) == EXPECTED
    book = openpyxl.Workbook()
    for row in [["番号", "名前", "本文"], *([number, *row] for number, row in enumerate(ROWS))]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert read_essays([str(tmp_path / "a.xlsx")]) == EXPECTED


def test_two_columns_of_prose_need_a_choice():
    files = [("a.csv", table([["name", "first", "second"], ["李", BEGINNER, MIDDLE]]).encode())]
    with pytest.raises(UserError, match="“first” or “second”"):
        read_uploads(files)
    assert read_uploads(files, "second") == read_uploads(files, "3") == [Essay("李", MIDDLE)]


def test_a_zip_from_japanese_windows_loses_nobody():
    document, word, archive = docx.Document(), io.BytesIO(), io.BytesIO()
    document.add_paragraph(MIDDLE)
    document.save(word)
    with ZipFile(archive, "w") as packed:
        packed.writestr("class/NAME.txt", BEGINNER.encode("cp932"))
        packed.writestr("class/li.docx", word.getvalue())
        packed.writestr("class/broken.docx", b"PK\x03\x04")
        packed.writestr("__MACOSX/._li.docx", b"\0")
    content = archive.getvalue().replace(b"NAME", "田中".encode("cp932"))
    rows = assess_class(read_uploads([("a.zip", content)]))["essays"]
    assert {row["name"]: row["reason_code"] for row in rows} == {
        "田中": None,
        "li": None,
        "broken": "damaged-file",
    }


def test_the_essay_on_another_subject_is_off_topic():
    report = assess_class([Essay(str(at), text) for at, text in enumerate([*ON_FAMILY, ADVANCED, "短い。"])])
    assert [row["name"] for row in report["essays"] if row["off_topic"]] == ["5"]
    assert "家族" in report["theme"]
    assert [row["band"] for row in report["essays"][-2:]] == ["A", None]
    assert report["grammar"][0]["writers"] > 1


def test_grades_are_gaussian_percentiles():
    assert percentile_grades([10, 30], 50, 100) == [57.9, 92.1]
    assert percentile_grades([7, 7], 60, 80) == [70, 70]
    assert bands([1, 1, 2]) == [None] * 3
    assert assess_class([Essay("a", "")])["scored"] == 0


@given(st.lists(st.integers(0, 30), min_size=4, max_size=10).filter(lambda marks: len(set(marks)) > 3))
def test_bands_are_the_best_four_clusters(marks):
    def error(labels):
        return sum(
            np.var(part) * len(part) for label in set(labels) for part in [np.array(marks)[labels == label]]
        )

    best = min(error(np.digitize(marks, cuts)) for cuts in combinations(sorted(set(marks))[1:], 3))
    found = bands(marks)
    assert error(np.array(found)) == pytest.approx(best)
    assert (found[np.argmax(marks)], found[np.argmin(marks)]) == ("A", "D")


def test_the_export_opens_in_excel_without_formulas():
    content = as_csv(assess_class([Essay("=1+1", BEGINNER), Essay("田中", "")]))
    assert content.startswith(b"\xef\xbb\xbf")
    assert [row["name"] for row in csv.DictReader(io.StringIO(content.decode("utf-8-sig")))] == [
        "'=1+1",
        "田中",
    ]


def test_the_command(cli, tmp_path):
    (tmp_path / "class").mkdir()
    for name, text in (("short", ADVANCED), ("long", "".join(ON_FAMILY) * 3)):
        (tmp_path / "class" / f"{name}.txt").write_text(text, encoding="utf-8")
    assert "About N5" in cli("assess", stdin=BEGINNER).stdout
    assert json.loads(cli("assess", tmp_path / "class/short.txt", "--json").stdout)["level"] == "N1"
    assert "2 of 2 scored" in cli("assess", tmp_path / "class").stdout
    for options, grades in (((), [1.6, 8.4]), (("--paper",), [8.4, 1.6])):
        report = json.loads(cli("assess", tmp_path / "class", "--json", "--range", 0, 10, *options).stdout)
        assert [row["grade"] for row in report["essays"]] == grades
    assert cli("assess", tmp_path / "missing").exit_code != 0


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    with ZipFile(tmp_path / "a.xlsx", "w", ZIP_DEFLATED) as package:
        package.writestr("xl/sharedStrings.xml", bytes(65 * 2**20))
    with pytest.raises(TooLargeError, match="64 MB"):
        workbook_sheets((tmp_path / "a.xlsx").read_bytes())
