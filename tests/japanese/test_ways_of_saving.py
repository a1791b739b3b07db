import io
import textwrap
import unicodedata
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from lexserver.errors import UserError
from lexserver.reader.highlight import highlight
from lexserver.text.files import read_text
from lexserver.text.japanese.tokeniser import tokenise

CLEAN = "従順な犬がガラスの前を走った。図書館でパンを食べていたので、嫌な気がしなかった。"
REST = CLEAN.removeprefix("従順")
TYPED = [
    CLEAN.replace("従順", "従順《じゅうじゅん》").replace("走", "走《はし》"),
    CLEAN.replace("図書館", "｜図書館《としょかん》［＃「図書館」に傍点］"),
    CLEAN.replace("従順", "従順（じゅうじゅん）").replace("走", "走(はし)"),
    CLEAN.replace("ガラス", "ｶﾞﾗｽ").replace("パン", "ﾊﾟﾝ").replace("。", "｡"),
    unicodedata.normalize("NFD", CLEAN),
    *(textwrap.fill(CLEAN, width) for width in (7, 10, 16, 17, 25)),
    textwrap.fill(CLEAN, 16).replace("\n", "\r\n"),
]
RUBY = [
    "<ruby>従順<rp>(</rp><rt>じゅうじゅん</rt><rp>)</rp></ruby>",
    "<ruby>従<rt>じゅう</rt>順<rt>じゅん</rt></ruby>",
    "<ruby>\n <rb>従</rb><rb>順</rb>\n <rt>じゅう</rt><rt>じゅん</rt>\n</ruby>",
    "<ruby><rb>従順<rt>じゅうじゅん</ruby>",
]


def found(text):
    answer = highlight(text)
    return [word["id"] for word in answer["words"]], [chunk["chunk"] for chunk in answer["chunks"]]


def assert_keeps_ruby(name, content):
    assert read_text(name, content).text == CLEAN
    text = read_text(name, content, ruby=True).text
    first = highlight(text)["words"][0]
    assert found(text) == found(CLEAN)
    assert (first["reading"], first["reading_from"]) == ("じゅうじゅんな", "author")


@pytest.mark.parametrize("text", TYPED)
def test_typed_forms_give_the_same_words(text):
    assert found(text) == found(read_text("a.txt", text.encode()).text) == found(CLEAN)


@pytest.mark.parametrize("ruby", RUBY)
def test_ruby_in_html(ruby):
    assert_keeps_ruby("a.html", f"<p>{ruby}{REST}</p>".replace("書館", "書\n  館").encode())


def test_ruby_in_epub():
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as book:
        book.writestr("META-INF/container.xml", '<container><rootfile full-path="a.opf"/></container>')
        book.writestr("a.opf", '<package><item id="a" href="a.xhtml"/><itemref idref="a"/></package>')
        book.writestr("a.xhtml", f"<html><body><p>{RUBY[0]}{REST}</p></body></html>")
    assert_keeps_ruby("a.epub", file.getvalue())


def test_ruby_in_docx():
    document, file = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph()
    parts = (
        "<w:rt><w:r><w:t>じゅうじゅん</w:t></w:r></w:rt><w:rubyBase><w:r><w:t>従順</w:t></w:r></w:rubyBase>"
    )
    paragraph.add_run().element.append(parse_xml(f"<w:ruby {nsdecls('w')}>{parts}</w:ruby>"))
    paragraph.add_run(REST)
    document.save(file)
    assert_keeps_ruby("a.docx", file.getvalue())


def test_an_aozora_file_loses_its_key_and_colophon():
    rule = "-" * 55
    key = f"{rule}\n【テキスト中に現れる記号について】\n《》：ルビ\n{rule}"
    text = f"犬\n\n{key}\n\n　{TYPED[0]}\n\n底本：「犬」\n"
    assert read_text("a.txt", text.replace("\n", "\r\n").encode("cp932")) == ("犬", f"犬\n\n{CLEAN}")


def test_a_note_gives_the_character_that_the_encoding_lacks():
    assert read_text("a.txt", "森※［＃「區＋鳥」、第3水準1-94-69］外".encode("cp932")).text == "森鷗外"


@pytest.mark.parametrize(
    "text",
    [
        "学生（たち）が来た。",
        "本（これを読む）",
        "これは《はな》です。",
        "春の海\nひねもすのたり\nのたりかな",
    ],
)
def test_what_is_not_markup_stays(text):
    assert "".join(token.morpheme.form for each in tokenise(text) for token in each) == text.replace("\n", "")


def test_a_line_end_ends_a_heading_or_an_item():
    assert len(tokenise("日本\n人\n春の話\n" + CLEAN)) == 5


@pytest.mark.parametrize("encoding", ["cp932", "euc_jp"])
@pytest.mark.parametrize("text", ["日本語", "東京大学", "ねこ", "本を読む", "ｺﾝﾆﾁﾊ", CLEAN])
def test_short_files_in_japanese_encodings(text, encoding):
    assert read_text("a.txt", text.encode(encoding)).text == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Привет, как дела?", "cp1251"),
        ("Καλημέρα σας, φίλοι", "cp1253"),
        ("book\tksiążka\nyellow\tżółty", "cp1250"),
    ],
)
def test_another_code_page_is_named_not_garbled(text, encoding):
    with pytest.raises(UserError, match="code page"):
        read_text("a.txt", text.encode(encoding))
