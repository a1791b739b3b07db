import io
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pypdf
import pytest
from pypdf.generic import ContentStream, DictionaryObject, NameObject

from lexserver.errors import UserError
from lexserver.text.files import books, read_text

ARTICLE = [
    f"On day {day} the council met again, and once more it put off the decision about the old bridge, "
    "although the engineers had pointed out that the repairs could not wait for another winter."
    for day in range(1, 9)
]


def paragraphs(name, content):
    found = read_text(name, content.encode() if isinstance(content, str) else content)
    return [" ".join(part.split()) for part in found.text.split("\n\n")]


def failure(name, content):
    with pytest.raises(UserError) as caught:
        read_text(name, content)
    return caught.value.code


def saved(save):
    file = io.BytesIO()
    save(file)
    return file.getvalue()


def epub(**extra):
    files = {
        "META-INF/container.xml": '<container xmlns="urn:c"><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": """<!DOCTYPE package [<!ENTITY more "expanded">]>
            <package xmlns="urn:p" xmlns:dc="urn:dc"><dc:title>Tides&more;</dc:title>
            <item id="a" href="a%201.xhtml" media-type="application/xhtml+xml"/>
            <item id="z" href="../z.xhtml" media-type="application/xhtml+xml"/>
            <spine><itemref idref="z"/><itemref idref="a"/></spine></package>""",
        "OPS/a 1.xhtml": '<html><body><p>Last<a epub:type="noteref" href="#n">1</a>.</p></body></html>',
        "z.xhtml": '<?xml version="1.0"?><html><head><title/></head><h1>One</h1><p>Café.</p></html>',
    }
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        for name, content in (files | extra).items():
            package.writestr(name, content)
    return file.getvalue()


def pdf(pages, password=None):
    writer = pypdf.PdfWriter()
    font = {"/Type": "/Font", "/Subtype": "/Type1", "/BaseFont": "/Helvetica"}
    font = DictionaryObject({NameObject(key): NameObject(value) for key, value in font.items()})
    for lines in pages:
        page = writer.add_blank_page(400, 400)
        page["/Resources"][NameObject("/Font")] = DictionaryObject({NameObject("/F"): font})
        stream = ContentStream(None, writer)
        stream.set_data(
            f"BT /F 10 Tf 14 TL 20 380 Td {' '.join(f'({one}) Tj T*' for one in lines)} ET".encode()
        )
        page.replace_contents(stream)
    if password:
        writer.encrypt(password)
    return saved(writer.write)


def test_a_web_page_gives_its_article_alone():
    page = f"""<!doctype html><title>The bridge</title><script>track()</script>
        <div><ul>{"<li><a href='/x'>Sport and weather</a></li>" * 9}</ul></div>
        <article>{"".join(f"<p>{one}</p>" for one in ARTICLE)}</article>
        <div id="comments"><p>First!</p></div><footer>All rights reserved.</footer>"""
    assert read_text("page", page.encode()).title == "The bridge"
    assert paragraphs("page", page) == ARTICLE


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<p>Give <b>it</b> u<i>p</i>.</p><p>1 &lt; 2 &amp; so on</p>", ["Give it up.", "1 < 2 & so on"]),
        ("<nav class=menu><a href=/>Home</a></nav><div>Hi\n\nthere</div>", ["Hi there"]),
        ("<table><tr><td>give</td><td>up</td></tr></table>", ["give", "up"]),
        ("Dear Jo,<br>Thanks.<br><br>Al", ["Dear Jo,", "Thanks.", "Al"]),
        ("<footer>Nothing but this.</footer>", ["Nothing but this."]),
        ("<p><ruby>漢字<rt>かんじ</rt></ruby>です<!-- no --></p>", ["漢字です"]),
    ],
)
def test_short_pages_lose_nothing(page, expected):
    assert paragraphs("a.html", page) == expected


@pytest.mark.parametrize("page", [b"", b"<!-- never closed", b"<script>draw()</script>"])
def test_a_page_with_no_text(page):
    assert failure("a.html", page) == "no-text"


def test_every_chapter_of_a_one_page_book_is_kept():
    page = "".join(f"<article><h2>Part {n}</h2><p>{one}</p></article>" for n, one in enumerate(ARTICLE))
    assert set(ARTICLE) <= set(paragraphs("a.html", page))


def test_epub_follows_its_spine_and_expands_no_entity():
    assert read_text("a.epub", epub()) == ("Tides", "One\n\nCafé.\n\nLast.")


def test_epub_with_drm():
    locks = '<encryption><CipherReference URI="z.xhtml"/></encryption>'
    assert failure("a.epub", epub(**{"META-INF/encryption.xml": locks})) == "encrypted-file"


def test_a_book_that_unpacks_too_far_is_refused(monkeypatch):
    monkeypatch.setattr(books, "MAX_UNPACKED_BYTES", 10_000)
    assert failure("a.epub", epub(**{"z.xhtml": "a" * 20_000})) == "too-large"


def test_docx_keeps_tables_in_order():
    document = docx.Document()
    document.add_paragraph("She gave ").add_run("it up.").bold = True
    document.add_table(1, 1).cell(0, 0).text = "In a cell"
    document.add_paragraph("The\tend.")
    assert read_text("Notes.docx", saved(document.save)) == (
        "Notes",
        "She gave it up.\n\nIn a cell\n\nThe end.",
    )


def test_pdf_sentences_run_over_page_numbers_and_running_heads():
    lines = [
        ("The council met on Monday to talk about the", "bridge, which is unsafe from any point of"),
        ("view that an engineer could take of it, and", "closed it."),
        ("Nobody in the town was at all surprised by", "the news."),
    ]
    pages = [["Annual Report", *body, str(number)] for number, body in enumerate(lines, 1)]
    assert paragraphs("a.pdf", pdf(pages)) == [" ".join(lines[0] + lines[1]), " ".join(lines[2])]


def test_scanned_and_encrypted_pdfs():
    assert failure("a.pdf", pdf([[]])) == "no-text"
    assert failure("a.pdf", pdf([["Secret."]], password="key")) == "encrypted-file"


SRT = """1
00:00:01,000 --> 00:00:02,000
<i>She gave it...</i>

2
00:00:02,100 --> 00:00:03,000
...up in 1999.
[door slams]

3
00:00:03,100 --> 00:00:04,000
- Why?
"""
VTT = """WEBVTT

NOTE made by hand

first
00:01.000 --> 00:02.000 align:start
<v Ann>She gave<00:01.500> it

second
00:02.000 --> 00:03.000
She gave it
up in&nbsp;1999.

00:09.000 --> 00:10.000
Why?
"""
ASS = r"""[Script Info]
ScriptType: v4.00+

[V4+ Styles]

[Events]
Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
Dialogue: 0,0:00:09.00,0:00:10.00,Default,,0,0,0,,Why?
Comment: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,check this
Dialogue: 0,0:00:01.00,0:00:02.00,Default,,0,0,0,,{\i1}She gave it\Nup in 1999.
"""


@pytest.mark.parametrize(
    ("name", "content"), [("a.srt", SRT), ("a.txt", SRT), ("a.vtt", VTT), ("a.ass", ASS)]
)
def test_subtitle_sentences_run_across_cues(name, content):
    assert paragraphs(name, content) == ["She gave it up in 1999.", "Why?"]
