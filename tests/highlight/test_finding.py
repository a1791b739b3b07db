import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.errors import UserError
from lexserver.reader.chunks.rules import KINDS
from lexserver.reader.chunks.selection import without_overlaps
from lexserver.reader.highlight import MOST_CHARACTERS, highlight

PASTED = (Path(__file__).parent / "english-text.jsonl").read_text(encoding="utf-8").split("\n")[:-1]


@pytest.mark.parametrize("case", [json.loads(line) for line in PASTED], ids=lambda case: case["why"])
def test_pasted_text(lit, case):
    text = case["text"]
    if "chunk" in case:
        assert lit(text)[case["chunk"]]["covers"] == case["covers"]
    else:
        words = {word["lemma"]: text[slice(*word["span"])] for word in highlight(text)["words"]}
        assert [words[case["word"]]] == case["covers"]


@pytest.mark.parametrize(
    ("text", "chunk", "kind", "covers"),
    [
        ("My daughter is learning to tell the time.", "tell the time", "idiom", "tell the time"),
        ("He smoked for years and then gave it up.", "give up", "phrasal-verb", "gave up"),
        ("Has she made up her mind?", "make up one's mind", "idiom", "made up mind"),
        ("Stop pulling your brother's leg.", "pull someone's leg", "idiom", "pulling leg"),
        ("The cost was not taken into account.", "take into account", "idiom", "taken into account"),
        ("They take very good care of us.", "take care of", "idiom", "take care of"),
        ("We heard two points of view.", "point of view", "phrase", "points of view"),
        ("It is a state-of-the-art lab.", "state of the art", "phrase", "state of the art"),
        ("I left my credit cards at the hotel.", "credit card", "compound", "credit cards"),
        ("It rains day in, day out.", "day in day out", "phrase", "day in day out"),
        ("They took well-earned care of it.", "take care of", "idiom", "took care of"),
        ("She dropped in for tea.", "drop in", "phrasal-verb", "dropped in"),
        ("He is used to the noise.", "be used to", "idiom", "is used to"),
        ("By the way, who won?", "by the way", "formula", "By the way"),
        ("I have never been to Rome.", "been to", "phrasal-verb", "been to"),
        ("Heavy rain closed the road.", "heavy rain", "collocation", "Heavy rain"),
        ("The nurse took her temperature.", "take one's temperature", "collocation", "took temperature"),
    ],
)
def test_what_lights_up(lit, text, chunk, kind, covers):
    found = lit(text)[chunk]
    assert (found["kind"], found["covers"]) == (kind, covers.split())


@pytest.mark.parametrize(
    ("text", "chunk"),
    [
        ("Tell her that sadly the time is over.", "tell the time"),
        ("We are going to the station.", "be going to"),
        ("The doctor took her temperature in the kitchen.", "take in"),
        ("She put the plates and the bread on the table.", "on the table"),
        ("The ship broke the thick ice on the frozen river.", "break the ice"),
        ("He is rich in facts and poor in ideas.", "in fact"),
        ("That was all they could give. Up the hill they went.", "give up"),
        ("They live in a tall building.", "tall building"),
        ("Our aim has been to cut waste.", "been to"),
        ("Saving money takes self-control.", "take control"),
        ("The anti-civil rights vote failed.", "civil rights"),
        ("The rule was dropped in 1991.", "drop in"),
        ("Sales dropped by 12 points.", "drop by"),
        ("This knife can be used to cut glass.", "used to"),
        ("It had a silk bow tied around its neck.", "bow tie"),
        ("He told us a joke.", "be a joke"),
    ],
)
def test_what_stays_dark(lit, text, chunk):
    assert chunk not in lit(text)


def test_a_name_is_a_name_at_the_start_of_a_sentence_too():
    words = highlight("“Sit down,” said Cartwright. West nodded. Cartwright chuckled.")["words"]
    assert [word["pos"] for word in words if word["lemma"].lower() == "cartwright"] == ["PROPN", "PROPN"]


def test_a_passive_turns_a_chunk_round(lit):
    assert lit("Little attention was paid to safety.")["pay attention"]["covers"] == ["attention", "paid"]


def test_a_chunk_may_lie_in_the_gap_of_another(lit):
    assert {"take into account", "point of view"} <= lit("They took her point of view into account.").keys()


def test_chunks_neither_share_words_nor_interleave():
    assert without_overlaps(enumerate([[1, 5], [5, 6], [2, 3], [4, 7], [0, 8]])) == [0, 2, 4]


def test_a_sentence_is_judged_alike_wherever_it_stands(lit):
    sentence = "In the end she turned the offer down and made a big mistake."
    assert lit(sentence).keys() == lit("Zebras graze.\n\n" * 400 + sentence).keys() != set()


PIECES = "give gave it up point of view in fact take took into account heavy rain the her 's n't , . - é 👩‍👧"


@given(
    st.lists(st.sampled_from([*PIECES.split(), "up-to-date", "well-\nknown"]) | st.text(max_size=3)),
    st.data(),
)
def test_spans_are_ordered_words_and_no_layer_overlaps(pieces, data):
    text = "It is what it was " + "".join(
        piece + data.draw(st.sampled_from(" " * 5 + "-\n\u00a0")) for piece in pieces
    )
    try:
        chunks = highlight(text)["chunks"]
    except UserError as error:
        assert error.code == "not-english"
        return
    assert [chunk["spans"][0] for chunk in chunks] == sorted(chunk["spans"][0] for chunk in chunks)
    for chunk in chunks:
        edges = [edge for span in chunk["spans"] for edge in span]
        assert chunk["kind"] in KINDS
        assert len(edges) >= 4 and edges == sorted(edges) and edges[-1] <= len(text)
        assert all(text[start:end] == text[start:end].strip() != "" for start, end in chunk["spans"])
    layered = [(chunk["kind"] == "collocation", *span) for chunk in chunks for span in chunk["spans"]]
    assert len(layered) == len(set(layered))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (" \n", "empty-text"),
        ("a " * MOST_CHARACTERS, "text-too-long"),
        ("我们今天去图书馆看书。", "not-english"),
        ("Привет, как дела?", "not-english"),
        ("Je ne sais pas où est la gare.", "not-english"),
        ("Das Wetter ist heute sehr schön und ich gehe in den Park.", "not-english"),
        ("El gato está en la casa y no quiere salir.", "not-english"),
        (
            "Tämä lause kirjoitettiin suomeksi koska halusimme kokeilla miten ohjelma toimii siinä.",
            "not-english",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_refusals(text, code):
    with pytest.raises(UserError) as refusal:
        highlight(text)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    "text",
    [
        "Great pizza!",
        "lol omg smh",
        "@bob u comin 2nite? #yolo",
        "The word 猫 means cat.",
        "Chili con carne",
        "42",
        "?!",
    ],
)
def test_short_informal_and_mixed_english_is_read(text):
    assert highlight(text)["language"] == "en"


def test_another_language_cannot_be_asked_for():
    with pytest.raises(UserError, match="Set the language"):
        highlight("Hello there.", "fr")


@pytest.mark.parametrize("opening", ["From my", "From a practical", "I see her", "From the child's"])
def test_point_of_view_is_one_chunk_whatever_comes_before(lit, opening):
    assert lit(f"{opening} point of view, and she gave it up.")["point of view"]["covers"] == [
        "point",
        "of",
        "view",
    ]
