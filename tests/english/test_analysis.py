from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.text.english.analysis import analyse
from lexserver.text.english.lemmatiser import lemmatise
from lexserver.text.english.wordnet import sense_count, senses

INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"


def written(text):
    found = analyse(text)
    return [text[start:end] for start, end in zip(found.starts, found.ends, strict=True)]


def sentences(text):
    found = analyse(text)
    starts = [*found.starts[found.opens_sentence], len(text)]
    return [text[start:end].strip() for start, end in pairwise(starts)]


@pytest.mark.parametrize(
    ("text", "tokens"),
    [
        ("I can't, won’t and cannot.", "I ca n't , wo n’t and can not ."),
        ("She'd've seen the dogs' bowl", "She 'd 've seen the dogs ' bowl"),
        ("A well-known o'clock at AT&T", "A well-known o'clock at AT&T"),
        ("Dr. Lee paid $3.50, e.g. at 9:15.", "Dr. Lee paid $ 3.50 , e.g. at 9:15 ."),
        (
            "(see https://example.org/a?b=1), or a@example.org.",
            "( see https://example.org/a?b=1 ) , or a@example.org .",
        ),
        ("wait--no... _really_", "wait -- no ... _ really _"),
    ],
)
def test_tokens(text, tokens):
    assert written(text) == tokens.split()


@pytest.mark.parametrize(
    ("text", "lemma", "covers"),
    [
        ("An inter\u00adnational treaty.", "international", "inter\u00adnational"),
        ("The ﬁnal score.", "final", "ﬁnal"),
        ("Its capabili-\r\nties grew.", "capability", "capabili-\r\nties"),
        ("A blue-\neyed child.", "blue-eyed", "blue-\neyed"),
        ("We saw the car-\npet.", "carpet", "car-\npet"),
        ("A sud\u200bden noise.", "sudden", "sud\u200bden"),
        ("👩‍👩‍👧 Two cafe\u0301s closed.", "café", "cafe\u0301s"),
        ("\ufeffTHE CHILDREN LEFT.", "child", "CHILDREN"),
    ],
)
def test_words_are_mended_without_moving_their_offsets(text, lemma, covers):
    lemmas = [word.lemma for word in analyse(text).running_words()]
    assert written(text)[lemmas.index(lemma)] == covers


@pytest.mark.parametrize(
    "expected",
    [
        ["Mr. Ito left the U.S. in May.", "He never came back."],
        ["They live in the U.S.", "We do not."],
        ["“Why?” she asked.", "“Because.”", "It was late."],
        ["great food.", "would go again"],
    ],
)
def test_sentences(expected):
    assert sentences(" ".join(expected)) == expected


def test_a_wrapped_line_goes_on_but_a_heading_does_not():
    body = "It was the kind of morning on which nobody, not even\nMaria, wanted to go to\nParis."
    assert sentences(f"Chapter one\n{body}\r\n\r\nthe end") == ["Chapter one", body, "the end"]


def test_tags_follow_the_context():
    words = analyse("They record a record, and she gave her book to her.").running_words()
    assert [word.pos for word in words if word.form == "record"] == ["VERB", "NOUN"]
    assert [word.term for word in words if word.form == "her"] == ["one's", "her"]


@pytest.mark.parametrize(
    ("form", "pos", "tag", "lemma"),
    [
        ("hoping", "VERB", "VBG", "hope"),
        ("hopping", "VERB", "VBG", "hop"),
        ("found", "VERB", "VBD", "find"),
        ("put", "VERB", "VBN", "put"),
        ("uses", "VERB", "VBZ", "use"),
        ("glasses", "NOUN", "NNS", "glass"),
        ("bus", "NOUN", "NN", "bus"),
        ("better", "ADJ", "JJR", "good"),
        ("podcasts", "NOUN", "NNS", "podcast"),
        ("vlogging", "VERB", "VBG", "vlog"),
        ("Leeds", "PROPN", "NNP", "Leeds"),
    ],
)
def test_lemmas(form, pos, tag, lemma):
    assert lemmatise(form, pos, tag) == lemma


def test_wordnet_counts_senses_and_knows_phrases():
    assert (sense_count("take", "VERB"), sense_count("the", "DET")) == (42, 1)
    assert "position" in senses("point of view")[0].gloss


@given(st.text() | st.text("aA. \n\r-'’n t\u00ad\u200b1,😀ﬁ\0"))
def test_tokens_are_in_order_and_cover_all_that_can_be_seen(text):
    found = analyse(text)
    spans = list(zip(found.starts.tolist(), found.ends.tolist(), strict=True))
    assert all(start < end <= len(text) for start, end in spans)
    assert all(before[1] <= after[0] for before, after in pairwise(spans))
    covered = {place for start, end in spans for place in range(start, end)}
    assert all(
        mark.isspace() or mark in f"{INVISIBLE}-‐" for place, mark in enumerate(text) if place not in covered
    )
    assert all(word.form and "\n" not in word.form for word in found.words)
    assert not spans or found.opens_sentence[0]


@pytest.mark.parametrize("unit", ["a", "a-", "a.", "1,", "a'", "a-\n"])
def test_a_text_without_spaces_is_cut_into_bounded_tokens(unit):
    assert max(map(len, written(unit * 20_000))) < 1000
