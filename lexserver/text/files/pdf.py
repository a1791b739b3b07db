"""PDF, which has lines and pages but no paragraphs."""

import io
import logging
import re
from collections import Counter

from pypdf import PdfReader
from pypdf.errors import DependencyError, FileNotDecryptedError

from lexserver.errors import UserError
from lexserver.text.files.plain import paragraphs
from lexserver.text.files.text import Text, reporting_damage

# pypdf warns of every oddity that it mends.
logging.getLogger("pypdf").setLevel(logging.CRITICAL)

_NUMBER = re.compile(r"\d+|^[ivx]+$")
_PAGE_NUMBER = re.compile(r"[-– ]*(?:page )?#(?: ?(?:of|/) ?#)?[-– ]*")
_FILE_NAME = re.compile(r"untitled|\.\w{3,4}$", re.IGNORECASE)
_SURROGATE = re.compile("[\ud800-\udfff\x00]")
_EDGE_LINES = 2


def read_pdf(content: bytes) -> Text:
    with reporting_damage("a PDF file"):
        try:
            reader = PdfReader(io.BytesIO(content))
            pages = [page.extract_text().strip().splitlines() for page in reader.pages]
        except (FileNotDecryptedError, DependencyError) as error:
            raise UserError(
                "encrypted-file", "The PDF is encrypted. Save a copy without a password."
            ) from error
        title = str((reader.metadata and reader.metadata.title) or "")
    if not any(pages):
        raise UserError("no-text", "The PDF holds only pictures, as a scan does. Run it through OCR first.")
    text = paragraphs("\n".join(_without_running_heads(pages)), wrapped=True)
    return Text("" if _FILE_NAME.search(title) else _SURROGATE.sub("", title), _SURROGATE.sub("", text))


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """The lines, less the page numbers and repeated titles that would land in mid-sentence."""
    edges = (page[:_EDGE_LINES] + page[-_EDGE_LINES:] for page in pages if len(page) > _EDGE_LINES)
    repeats = Counter(shape for lines in edges for shape in set(map(_shape, lines)))

    def is_running(line: str) -> bool:
        shape = _shape(line)
        repeated = repeats[shape] >= 3 and not shape.endswith((".", "”", '"', "?", "!"))
        return not shape or repeated or bool(_PAGE_NUMBER.fullmatch(shape))

    kept: list[str] = []
    for page in pages:
        lines = list(page)
        for edge in (0, -1) * _EDGE_LINES:
            if len(lines) > 1 and is_running(lines[edge]):
                del lines[edge]
        kept += lines
    return kept


def _shape(line: str) -> str:
    return _NUMBER.sub("#", line.strip().lower())
