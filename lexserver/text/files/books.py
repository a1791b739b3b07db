"""EPUB, DOCX and XLSX, which are all zip files of XML."""

import io
import posixpath
from collections.abc import Iterator
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from lexserver.errors import TooLargeError, UserError
from lexserver.text.files.cells import Rows
from lexserver.text.files.decoding import decode
from lexserver.text.files.markup import parse_xml, read_markup
from lexserver.text.files.plain import paragraphs
from lexserver.text.files.text import Text, joined, reporting_damage
from lexserver.text.japanese.ruby import with_ruby

MAX_UNPACKED_BYTES = 200 * 2**20
MOST_COLUMNS = 200
_EXCEL_ROWS = 2**20

_CONTAINER = "META-INF/container.xml"
_ENCRYPTION = "META-INF/encryption.xml"
_RUN_MARKS = {"tab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_package(content: bytes) -> Text:
    with reporting_damage("an EPUB or DOCX file"), ZipFile(io.BytesIO(content)) as package:
        names = package.namelist()
        if _CONTAINER in names:
            return _read_epub(package)
        if any(name.startswith("word/") for name in names):
            _check_size(package, names, MAX_UNPACKED_BYTES)
            return _read_docx(content)
    raise UserError(
        "unknown-format",
        "The file is an archive, or a document of a kind that lexserver cannot read. "
        "Unpack it, or save it as DOCX, PDF or text.",
    )


def read_workbook(
    content: bytes, most_rows: int = _EXCEL_ROWS, most_bytes: int = MAX_UNPACKED_BYTES
) -> Iterator[tuple[str, Rows]]:
    """Each sheet that is not hidden: its title, and its first rows without their empty ends."""
    from openpyxl import load_workbook

    with reporting_damage("an Excel workbook"), ZipFile(io.BytesIO(content)) as package:
        _check_size(package, package.namelist(), most_bytes)
        for sheet in load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            if sheet.sheet_state == "visible":
                rows = sheet.iter_rows(max_row=most_rows, max_col=MOST_COLUMNS, values_only=True)
                yield sheet.title, [_written(row) if any(row) else [] for row in rows]


def _written(row: tuple[object, ...]) -> list[str]:
    width = max(place for place, cell in enumerate(row, 1) if cell is not None)
    return ["" if cell is None else str(cell).replace("_x000D_", "") for cell in row[:width]]


def _check_size(package: ZipFile, names: list[str], most: int) -> None:
    # zipfile never unpacks more than a member's stated size.
    if sum(package.getinfo(name).file_size for name in names) > most:
        limit = most // 2**20
        raise TooLargeError("too-large", f"The file unpacks to over {limit} MB. Split it into parts.")


def _parse(package: ZipFile, name: str) -> etree._Element:
    _check_size(package, [name], MAX_UNPACKED_BYTES)
    return parse_xml(package.read(name))


def _read_epub(package: ZipFile) -> Text:
    index_name = _parse(package, _CONTAINER).find(".//{*}rootfile").get("full-path")
    index = _parse(package, index_name)
    files = {
        item.get("id"): posixpath.normpath(posixpath.join(index_name, "..", unquote(item.get("href"))))
        for item in index.iter("{*}item")
        if "html" in item.get("media-type", "html") and "nav" not in item.get("properties", "").split()
    }
    spine = [files[key] for item in index.iter("{*}itemref") if (key := item.get("idref")) in files]
    # Books without DRM list their obfuscated fonts here too.
    if _ENCRYPTION in package.namelist():
        locked = _parse(package, _ENCRYPTION).iter("{*}CipherReference")
        if any(unquote(item.get("URI", "")) in spine for item in locked):
            raise UserError("encrypted-file", "The book is locked with DRM. Use a copy without DRM.")
    _check_size(package, spine, MAX_UNPACKED_BYTES)
    chapters = (read_markup(decode(package.read(name))).text for name in spine)
    return Text(index.findtext(".//{*}title") or "", joined(chapters))


def _read_docx(content: bytes) -> Text:
    import docx

    document = docx.Document(io.BytesIO(content))
    body = document.element.body
    for ruby in body.iter("{*}ruby"):
        bases, readings = (ruby.findall(f"{{*}}{part}//{{*}}t") for part in ("rubyBase", "rt"))
        written = with_ruby(*("".join(each.text or "" for each in part) for part in (bases, readings)))
        for place, base in enumerate(bases):
            base.text = "" if place else written
    # A text box is stored twice, and text that was moved with changes tracked is stored in both places.
    for copy in list(body.iter("{*}Fallback", "{*}moveFrom", "{*}rt")):
        copy.getparent().remove(copy)
    found = []
    # python-docx's own `paragraphs` leaves out tables, text boxes, content controls and tracked insertions.
    for paragraph in body.iter("{*}p"):
        runs = (run for run in paragraph.iter("{*}r") if next(run.iterancestors("{*}p")) is paragraph)
        parts = ((part.tag.rpartition("}")[2], part.text) for run in runs for part in run.iterfind("*"))
        text = "".join((text or "") if tag == "t" else _RUN_MARKS.get(tag, "") for tag, text in parts)
        found.append(paragraphs(text) if "\n" in text else text)
    # Templates leave their own name as the title, so the file's name serves better.
    return Text("", joined(found))
