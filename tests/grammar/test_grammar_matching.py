from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.grammar.matching import Matcher, find_patterns, shown
from lexserver.grammar.patterns import patterns
from lexserver.text.japanese.tokeniser import tokenise


def marked(text):
    uses = find_patterns(tokenise(text))
    return {use.pattern.name: [text[start:end] for start, end in use.spans] for use in uses}


def test_a_use_as_the_api_gives_it():
    (use,) = (use for use in find_patterns(tokenise("座ってもいい？")) if not use.pattern.basic)
    assert shown(use) == {
        "pattern": "〜てもいい",
        "level": "N5",
        "spans": [[2, 6]],
        "explanation": use.pattern.explanation,
        "example": use.pattern.example,
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("行かざるを得ない。", "ざるを得ない"),
        ("行かざるをえない。", "ざるをえない"),
        ("行かざるを得ませんでした。", "ざるを得ません"),
        ("𠮷田さんも、\n 行かざるを\u200b得ない。", "ざるを\u200b得ない"),
    ],
)
def test_spelling_and_politeness_do_not_matter(text, words):
    assert marked(text)["〜ざるを得ない"] == [words]


def test_a_gap_is_not_marked():
    assert marked("雨が降ろうが風が吹くまいが、出かける。")["〜うが〜まいが"] == ["降ろうが", "まいが"]


def test_a_gap_stays_in_its_sentence():
    assert "〜しか〜ない" not in marked("百円しか。お金がない。")


def test_a_longer_pattern_hides_those_inside_it():
    assert marked("行かなければなりません。").keys() == {"〜なければならない"}


def test_a_pattern_in_a_gap_is_not_hidden():
    assert {"決して〜ない", "〜について"} <= marked("決して家族について話さない。").keys()


def test_each_use_of_one_pattern_counts():
    uses = find_patterns(tokenise("兄は寝ているが、姉は起きている。"))
    assert [use.spans for use in uses if use.pattern.name == "〜ている"] == [((3, 6),), ((12, 15),)]


def test_threads_that_share_a_new_matcher_agree():
    sentences = [sentence for row in patterns()[::4] for sentence in tokenise(row.example)]
    shared, own = (Matcher(row.notation for row in patterns()) for _ in range(2))
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda _: list(map(shared.find, sentences)), range(4)))
    assert results == [list(map(own.find, sentences))] * 4


PIECES = st.sampled_from([*"はがとものにて、。 \n", "ない", "しか", "食べ", "から", "こと", "何", "ﾀﾞﾒ", "𠮷"])


@given(st.lists(PIECES | st.text(max_size=2), max_size=60).map("".join))
def test_spans_are_ordered_and_inside_the_text(text):
    uses = find_patterns(tokenise(text))
    assert [use.spans for use in uses] == sorted(use.spans for use in uses)
    for use in uses:
        edges = [edge for span in use.spans for edge in span]
        assert edges == sorted(edges)
        assert 0 <= edges[0] < edges[-1] <= len(text)


def test_forgetting_the_states_changes_no_result(monkeypatch):
    sentences = tokenise("雨が降っても行かなければならない。食べたことがあるかもしれません。")
    remembered = find_patterns(sentences)
    monkeypatch.setattr("lexserver.grammar.automaton.MOST_STATES", 0)
    assert remembered
    assert find_patterns(sentences) == remembered
