import re

from hypothesis import given
from hypothesis import strategies as st

from lexserver.reader.layout import lay_out, wording
from lexserver.reader.paging import split_pages


def chunk(text, kind, *positions):
    words = [match.span() for match in re.finditer(r"\w+", text)]
    return {"kind": kind, "spans": [words[position] for position in positions]}


def test_a_chunk_can_lie_in_the_gap_of_another():
    text = "😀 Put the fire alarm off.\n\nNow."
    chunks = [chunk(text, "phrasal-verb", 0, 4), chunk(text, "compound", 2, 3)]
    assert lay_out(text, chunks) == [
        [
            {"text": "😀 "},
            {"text": "Put", "chunk": 0},
            {"text": " the ", "gap": 0},
            {"text": "fire alarm", "gap": 0, "chunk": 1},
            {"text": " ", "gap": 0},
            {"text": "off", "chunk": 0},
            {"text": "."},
        ],
        [{"text": "Now."}],
    ]
    assert wording(text, chunks[0]) == "Put the fire alarm off"


def test_a_comma_is_no_gap():
    text = "day in, day out"
    assert lay_out(text, [chunk(text, "phrase", 0, 1, 2, 3)]) == [[{"text": text, "chunk": 0}]]


def test_a_word_split_at_a_line_end_gains_no_space():
    assert lay_out("capabili-\nties", []) == [[{"text": "capabili-ties"}]]


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 2)), min_size=1, max_size=25))
def test_pieces_keep_the_text_and_mark_exactly_each_chunks_words(owners):
    """Each word may belong to one chunk and to one collocation, however they interleave."""
    text = " ".join(f"w{at}" for at in range(len(owners)))
    members = {}
    for at, pair in enumerate(owners):
        for kind, owner in zip(("idiom", "collocation"), pair, strict=True):
            if owner:
                members.setdefault((kind, owner), []).append(at)
    [pieces] = lay_out(text, [chunk(text, kind, *words) for (kind, _), words in members.items()])
    assert "".join(piece["text"] for piece in pieces) == text
    for index, ((kind, _), words) in enumerate(members.items()):
        role = "chunk" if kind == "idiom" else kind
        marked = " ".join(piece["text"] for piece in pieces if piece.get(role) == index)
        assert marked.split() == [f"w{at}" for at in words]


@given(st.text("aB. \n"), st.integers(2, 20))
def test_pages_add_up_to_the_text(text, size):
    pages = split_pages(text, size)
    assert "".join(pages) == text
    assert max(map(len, pages)) <= size * 1.25


def test_pages_end_with_a_paragraph_or_else_a_sentence(book):
    assert all(page.endswith("closed.\n\n") for page in split_pages(book, 1000)[:-1])
    assert all(page.endswith(". ") for page in split_pages(book.replace("\n\n", " "), 1000)[:-1])
