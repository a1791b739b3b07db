"""Which reader a file needs. Content decides before the name does, since names are often wrong."""

import re
from pathlib import PurePath

from lexserver.errors import UserError
from lexserver.text.files.decoding import decode
from lexserver.text.files.plain import paragraphs
from lexserver.text.files.text import Text
from lexserver.text.japanese.ruby import without_markup

_TITLE_LENGTH = 200
_WEB_SUFFIXES = (".html", ".htm", ".xhtml")
_SUBTITLE_SUFFIXES = (".srt", ".vtt", ".ass", ".ssa")
_WEB_PAGE = re.compile(r"\s*(?:<\?xml[^>]*>\s*)?(?:<!--[^>]*>\s*)*<(?:!doctype html|html|head|body)\b", re.I)
_SUBTITLES = re.compile(r"\s*(?:WEBVTT|\[Script Info\]|\d+\s+\d+:\d\d:\d\d[,.]\d+ *-->)")
# Aozora Bunko's key to its notation.
_AOZORA_KEY = re.compile(
    r"^-{20,}\n+【テキスト中に現れる記号について】(?s:.{0,5000}?)\n-{20,}$", re.MULTILINE
)
_OTHER_FORMATS = {
    b"\xd0\xcf\x11\xe0": "an old Office file, or one with a password",
    b"{\\rtf": "RTF",
}


def read_text(name: str, content: bytes, *, ruby: bool = False) -> Text:
    """The title and paragraphs of a file. Raises UserError, naming the cause, if it cannot be read.

    With `ruby`, an author's readings of Japanese stay in the text, in Aozora Bunko's notation.
    """
    return finished(name, read_binary(name, content) or read_decoded(name, decode(content)), ruby=ruby)


def read_binary(name: str, content: bytes) -> Text | None:
    """The text of a PDF, EPUB or DOCX file, or None if the file should be decoded instead."""
    suffix = PurePath(name).suffix.lower()
    for signature, kind in _OTHER_FORMATS.items():
        if content.startswith(signature):
            raise UserError("unknown-format", f"The file is {kind}. Save it as plain DOCX, PDF or text.")
    # The parsers take long to import, and most files need none of them.
    if content.startswith(b"PK\x03\x04") or suffix in (".epub", ".docx"):
        from lexserver.text.files.books import read_package

        return read_package(content)
    if content.startswith(b"%PDF-") or suffix == ".pdf":
        from lexserver.text.files.pdf import read_pdf

        return read_pdf(content)
    return None


def read_decoded(name: str, text: str) -> Text:
    suffix = PurePath(name).suffix.lower()
    if (suffix in _SUBTITLE_SUFFIXES and text.strip()) or _SUBTITLES.match(text):
        from lexserver.text.files.subtitles import read_subtitles

        return read_subtitles(text)
    if suffix in _WEB_SUFFIXES or (suffix != ".txt" and _WEB_PAGE.match(text)):
        from lexserver.text.files.markup import read_web_page

        return read_web_page(text)
    if suffix in (".xml", ".tei"):
        from lexserver.text.files.markup import read_markup

        return read_markup(text)
    if key := _AOZORA_KEY.search(text, 0, 10_000):
        body = text[: key.start()] + text[key.end() :].partition("\n底本：")[0]
        return Text(text.lstrip().partition("\n")[0], paragraphs(body))
    return Text("", paragraphs(text))


def finished(name: str, found: Text, *, ruby: bool = False) -> Text:
    """What a reader found, with a tidy title, unless it found nothing."""
    text = without_markup(found.text)
    if not text.strip():
        raise UserError("no-text", "The file has no text in it.")
    title = " ".join(without_markup(found.title).split()) or PurePath(name).stem
    return Text(title[:_TITLE_LENGTH], found.text if ruby else text)
