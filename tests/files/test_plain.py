import random
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.errors import UserError
from lexserver.text.files import read_text

PROSE = [
    "The ferry was late again, and nobody on the quay could say when it would come. Mrs. Okafor sat down "
    "on her suitcase and took out a sandwich, which the gulls noticed at once.",
    "From her point of view the delay was a gift. She had a letter to write, and she had been putting it "
    "off since the middle of March.",
    "“Is it always like this?” asked a man with a bicycle, who had clearly never been to the island "
    "before and did not mean to come back.",
]


def paragraphs(text, name="a.txt"):
    return [" ".join(part.split()) for part in read_text(name, text.encode()).text.split("\n\n")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize(
    "text",
    [
        "café",
        "She paid £5 for it.",
        "We couldn’t’ve.",
        "“Hi”",
        "fiancée’s",
        "résumé and déjà vu",
        "20°C ±1 ½",
    ],
)
def test_short_western_text(text, encoding):
    assert read_text("a.txt", text.encode(encoding)).text == text


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "cp932", "euc_jp"])
@pytest.mark.parametrize(
    "text", ["今日は天気がいいですね。", "The word かんじ means characters.", "Plain words."]
)
def test_japanese_and_unmarked_utf16(text, encoding):
    assert read_text("a.txt", text.encode(encoding)).text == text


def test_one_accent_far_into_a_long_file():
    text = "\n\n".join([PROSE[0]] * 500 + ["It’s a café."] + [PROSE[1]] * 700)
    assert read_text("a.txt", text.encode("cp1252")).text == text


@pytest.mark.parametrize("width", [30, 40, 60, 72, 100])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_wrapped_prose_keeps_its_paragraphs(width, line_end):
    wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PROSE)
    assert paragraphs(wrapped.replace("\n", line_end)) == PROSE


def test_an_excerpt_may_stop_in_mid_sentence():
    assert len(paragraphs(textwrap.fill(PROSE[1][:-20], 40))) == 1


def test_an_indent_starts_a_paragraph():
    assert paragraphs("\n".join(textwrap.fill(one, 60, initial_indent="    ") for one in PROSE)) == PROSE


@pytest.mark.parametrize(
    "lines",
    [
        PROSE,
        ["We saw the red.", "Door frames were new.", "Nobody came at all."],
        ["[09:01] ann: are you up", "[09:02] bo: up to a point", "[09:03] ann: of view lol"],
        [
            "ok",
            "did you give",
            "up next is the long one about the ferry and the gulls",
            "yes",
            "see you there",
        ],
        ["apples", "brown bread", "olive oil", "tinned beans"],
        ["- pick the children up", "- take the bins out", "- look after the cat"],
    ],
)
def test_separate_lines_stay_separate(lines):
    assert paragraphs("\n".join(lines)) == lines


def test_shuffled_sentences_stay_separate():
    chance, words = random.Random(0), " ".join(PROSE).split()
    lines = [" ".join(chance.choices(words, k=chance.randint(3, 30))) for _ in range(400)]
    assert len(paragraphs("\n".join(lines))) > 380


def test_a_split_word_is_left_for_the_tokeniser():
    assert read_text("a.txt", b"Its capabili-\nties grew.").text == "Its capabili-\nties grew."


def test_colour_codes_and_padding_are_not_text():
    assert paragraphs("\x1b[32mGive up.\x1b[0m\x00\nNever.\x1a") == ["Give up.", "Never."]


def test_markup_in_plain_text_stays_text():
    assert paragraphs("<html> is a tag, as is <b>this</b>.") == ["<html> is a tag, as is <b>this</b>."]


@given(st.text("ab C.-“\n\r\t ", min_size=1).filter(str.strip))
def test_no_word_is_lost_or_joined(text):
    assert read_text("a.txt", text.encode()).text.split() == text.split()


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "no-text"),
        (b" \r\n", "no-text"),
        (
            b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x00\x01\x00\x00\x00\x01\x08\x06\x00\x00\x00",
            "not-text",
        ),
        (random.Random(0).randbytes(4000), "not-text"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "unknown-format"),
        (b"%PDF-1.4 and no more", "damaged-file"),
        (b"PK\x03\x04 and no more", "damaged-file"),
    ],
    ids=range(7),
)
def test_unreadable_files_name_the_cause(content, code):
    with pytest.raises(UserError) as caught:
        read_text("a.txt", content)
    assert caught.value.code == code


def test_utf8_with_a_stray_byte_is_not_garbled():
    content = "It’s a café’s naïve résumé.\n".encode() + b"It costs \xa35.\n"
    with pytest.raises(UserError, match="line 2"):
        read_text("menu.txt", content)
