"""HTML and XML."""

import re
from collections.abc import Iterator

from lxml import etree, html

from lexserver.text.files.plain import paragraphs
from lexserver.text.files.text import Text, joined
from lexserver.text.japanese.language import JAPANESE
from lexserver.text.japanese.ruby import with_ruby

# HTML's inline elements, then those of TEI and of trafilatura's output. Any other starts a paragraph.
_INLINE = frozenset(
    """a abbr acronym b bdi bdo big cite code data del dfn em font i img ins kbd label mark nobr q rb ruby s
    samp small span strike strong sub sup time tt u var wbr
    emph foreign hi name pb persname placename ref seg term w""".split()  # noqa: SIM905
)
_NOT_TEXT = etree.XPath(
    "//title | //script | //style | //template | //svg | //rt | //rp | //select | //button | //teiheader"
    " | //iframe | //body//*[@hidden] | //sup[a] | //*[@role='doc-noteref' or @role='doc-pagebreak']"
    " | //*[@*[name()='epub:type'][.='noteref' or .='pagebreak']]"
)
_FURNITURE = etree.XPath(
    "//nav | //aside | //footer | //noscript | //header[not(ancestor::article or ancestor::main)][.//a]"
    " | //*[@role='navigation' or @role='banner' or @role='contentinfo']"
)
_FURNITURE_NAME = re.compile(
    r"(?:site-|main-)?(?:nav\w*|menu|sidebar|footer|comments|cookie[\w-]*|ads?|share)"
)
# XHTML may write <title/> or <script/>, which would swallow the page if read as HTML.
_EMPTY_ELEMENT = re.compile(r"<(?:title|script|style|textarea|iframe)\b[^<>]*/>", re.IGNORECASE)
_RUBY_PARTS = ("ruby", "rb", "rt", "rtc", "rp")
# Between Japanese letters, a line end in the source is not a space.
_SOURCE_BREAK = re.compile(rf"(?<=[{JAPANESE}])[ \t\r]*\n[ \t\r\n]*(?=[{JAPANESE}])")
_SPACES = re.compile(r"[ \t\r\n]+")
# Below this many characters, there is too little to tell main text from the rest.
_SHORT_PAGE = 1000


def parse_xml(content: bytes, encoding: str | None = None) -> etree._Element:
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, encoding=encoding)
    return etree.fromstring(content, parser)


def read_markup(markup: str) -> Text:
    """All the text of a document."""
    title, page = _parse(markup)
    return Text(title, _text(page))


def read_web_page(markup: str) -> Text:
    """The main text of a page, without menus, adverts and comments."""
    title, page = _parse(markup)
    everything = _text(page)
    named = (element for element in page.iterfind("body//*") if _is_named_furniture(element))
    for element in dict.fromkeys([*_FURNITURE(page), *named]):
        # Some sites wrap the whole page in an element such as <div class="sidebar">.
        if element.find(".//h1") is None or element.tag == "header":
            element.drop_tree()
    body = _text(page) or everything
    if len(body) < _SHORT_PAGE:
        return Text(title, body)
    links = sum(len(link.text_content()) for link in page.iter("a"))
    article = _article(page)
    # trafilatura looks for one article, and may keep one chapter of a book or one post of a thread.
    return Text(title, article if len(article) > (len(body) - links) / 2 else body)


def _parse(markup: str) -> tuple[str, html.HtmlElement]:
    parser = html.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True)
    # The opening tag gives an empty file a tree too.
    page = html.document_fromstring(f"<html>{_EMPTY_ELEMENT.sub('', markup)}".encode(), parser)
    title = page.xpath("string(//meta[@property='og:title']/@content)") or page.xpath("string(//title)")
    for ruby in list(page.iter("ruby")):
        _write_out(ruby)
    for element in _NOT_TEXT(page):
        if element is not page:
            element.drop_tree()
    return title or page.xpath("string(//h1)"), page


def _write_out(ruby: html.HtmlElement) -> None:
    """Put a ruby element in the notation of plain text. Its bases and readings may alternate, or not."""
    bases, written = [ruby.text or ""], ""
    readings: list[str] = []

    def flush() -> str:
        own = [base for base in map(str.strip, bases) if base]
        pairs = [("".join(own), "".join(readings))]
        if len(own) == len(readings):
            pairs = list(zip(own, readings, strict=True))
        bases.clear()
        readings.clear()
        return "".join(with_ruby(base, kana) for base, kana in pairs)

    # An <rb>, <rt> or <rp> that is never closed holds those that follow it.
    for event, part in etree.iterwalk(ruby, events=("start", "end")):
        holder, text = (part, part.text) if event == "start" else (part.getparent(), part.tail)
        if part is ruby or not text or not text.strip():
            continue
        roles = (each.tag for each in (holder, *holder.iterancestors()) if each.tag in _RUBY_PARTS)
        if (role := next(roles)) == "rt":
            readings.append(text.strip())
        elif role in ("rb", "ruby"):
            written += flush() if readings else ""
            bases.append(text)
    written += flush()
    ruby[:] = []
    ruby.text = written


def _is_named_furniture(element: html.HtmlElement) -> bool:
    names = f"{element.get('id', '')} {element.get('class', '')}".lower().split()
    return any(map(_FURNITURE_NAME.fullmatch, names))


def _article(page: html.HtmlElement) -> str:
    from trafilatura import bare_extraction

    found = bare_extraction(page, include_comments=False, fast=True)
    return _text(found.body) if found else ""  # type: ignore[union-attr]


def _text(root: etree._Element) -> str:
    blocks = (re.sub(" {2,}", " ", block).strip() for block in _blocks(root))
    return joined(paragraphs(block) if "\n" in block else block for block in blocks)


def _blocks(root: etree._Element) -> Iterator[str]:
    """The text of each block, with the line breaks that a browser would show."""
    pieces: list[str] = []
    preformatted = 0
    for event, element in etree.iterwalk(root, events=("start", "end")):
        opening = event == "start"
        if element.tag in ("br", "lb"):
            pieces.append("\n" if opening else "")
        elif element.tag not in _INLINE:
            yield "".join(pieces)
            pieces.clear()
        if element.tag == "pre":
            preformatted += 1 if opening else -1
        if text := element.text if opening else element.tail:
            pieces.append(text if preformatted else _SPACES.sub(" ", _SOURCE_BREAK.sub("", text)))
    yield "".join(pieces)
