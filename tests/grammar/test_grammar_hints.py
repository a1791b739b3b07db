import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.grammar.hints import hints
from lexserver.grammar.patterns import LEVELS


def offered(text, level, count=8):
    return {hint.pattern.name: hint.completion for hint in hints(text, level, count)}


@pytest.mark.parametrize(
    ("text", "level", "name", "completion"),
    [
        ("ご飯を食べて", 5, "〜てもいい", "もいい"),
        ("ご飯を食べて", 5, "〜てから", "から"),
        ("本を読んで", 4, "〜てみる", "みる"),
        ("この店は高い", 4, "〜ので", "ので"),
        ("高く", 5, "〜くなる", "なる"),
        ("学生", 3, "〜として", "として"),
        ("本を読み", 4, "〜ながら", "ながら"),  # alone, 読み is read as a noun
        ("行こう", 4, "〜ようと思う", "と思う"),
        ("食べなけれ", 5, "〜なければならない", "ばならない"),
        ("食べなけ", 4, "〜なければならない", "ればならない"),
        ("行かざる", 5, "〜ざるを得ない", "を得ない"),  # far above the level, but begun
        ("雨でした。", 4, "それで", "それで"),
    ],
)
def test_hints_fit_the_end_of_the_sentence(text, level, name, completion):
    assert offered(text, level)[name] == completion


@pytest.mark.parametrize(
    ("text", "wrong"),
    [
        ("高い", {"ことができる", "ようになる", "ながら", "前に"}),
        ("読み", {"てもいい", "なければならない", "ないで", "させてください", "させる"}),
        ("食べ", {"ば"}),
        ("静か", {"ら"}),
        ("静かな", {"と思う", "から", "かもしれない"}),
        ("学生だ", {"とき", "ので", "ために"}),
        ("私は", {"でしょう", "ばかり"}),
        ("今日は、", {"と書いてある", "間違える", "というのは"}),
        ("食べます", {"ます", "ことができる"}),
    ],
)
def test_hints_are_grammatical(text, wrong):
    assert wrong.isdisjoint(offered(text, 4, 200).values())


@pytest.mark.parametrize("level", range(1, 6))
def test_hints_are_near_the_level_and_varied(level):
    found = hints("毎朝走る", level, 6)
    assert len({hint.completion[:3] for hint in found}) == 6
    assert all(abs(5 - LEVELS.index(hint.pattern.level) - level) <= 1 for hint in found)


def test_nothing_written_gets_no_hint():
    assert hints(" \n", 4, 6) == []


@given(st.text("食べてたなけれ高いのに、。 \n\0\u200bｶﾞa", max_size=30), st.integers(1, 5), st.integers(0, 4))
def test_any_text_gets_at_most_the_count(text, level, count):
    found = hints(text, level, count)
    assert len(found) <= count
    assert all(hint.completion for hint in found)
