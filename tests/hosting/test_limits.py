import io
import re
import tarfile
from importlib import import_module
from pathlib import Path
from zipfile import ZipFile

import pytest
from lxml import etree

from lexserver.api import rates
from lexserver.text.files.markup import parse_xml

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
ROWS = re.findall(r"^\|[^|]+\|(.+)\| `([\w.]+)\.(\w+)` \|$", PAGE, re.MULTILINE)
UNITS = {"KB": 2**10, "MB": 2**20, "GB": 2**30, "minute": 60, "hour": 3600, "day": 24 * 3600}


def amounts(cells):
    found = re.findall(rf"(\d[\d,]*) ?({'|'.join(UNITS)})?", cells)
    return [int(number.replace(",", "")) * UNITS.get(unit, 1) for number, unit in found]


def test_the_page_states_what_the_code_does():
    assert len(ROWS) > 50
    for cells, module, name in ROWS:
        match getattr(import_module(f"lexserver.{module}"), name):
            case (_, *numbers):
                expected = list(filter(None, numbers))
            case dict() as numbers:
                expected = list(numbers.values())
            case number:
                expected = [number]
        assert amounts(cells)[: len(expected)] == expected, name
    shares = {name for name, value in vars(rates).items() if isinstance(value, rates.Share)}
    assert shares <= {name for *_, name in ROWS}


def test_xml_is_not_nested_without_end_and_reads_no_file(tmp_path):
    assert parse_xml(b"<a>" * 256 + b"</a>" * 256) is not None
    with pytest.raises(etree.XMLSyntaxError):
        parse_xml(b"<a>" * 258 + b"</a>" * 258)
    (tmp_path / "secret").write_text("zebra")
    entity = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "secret").as_uri()}">]><a>&e;</a>'
    assert "zebra" not in parse_xml(entity.encode()).xpath("string()")


def test_an_archive_writes_nothing_outside_and_follows_no_link(cli, tmp_path, monkeypatch):
    inside = tmp_path / "a" / "b"
    inside.mkdir(parents=True)
    monkeypatch.chdir(inside)
    (tmp_path / "secret.txt").write_text("The zebra is secret.")
    text = b"The cat gave it up."
    with ZipFile(inside / "x.zip", "w") as zipped, tarfile.open(inside / "x.tgz", "w:gz") as tarred:
        for name in ("fine.txt", "../escaped.txt", str(tmp_path / "escaped.txt")):
            zipped.writestr(name, text)
            member = tarfile.TarInfo(name)
            member.size = len(text)
            tarred.addfile(member, io.BytesIO(text))
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, str(tmp_path / "secret.txt")
        tarred.addfile(link)
    assert cli("corpus", "add", "x", "x.zip", "x.tgz").exit_code == 0
    assert not list(tmp_path.rglob("escaped*"))
    assert "is secret" not in cli("concordance", "zebra", "--corpus", "x").output
