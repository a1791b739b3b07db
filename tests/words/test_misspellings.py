import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.text.japanese import jmdict
from lexserver.words.misspellings import misspelt


@pytest.mark.parametrize(
    ("typed", "spelling", "reason"),
    [
        ("未期", "末期", "未 looks like 末"),
        ("専問", "専門", "both are read もん"),
        ("カ士", "力士", "the katakana カ looks like the kanji 力"),
        ("ｶ士", "力士", "力"),
        ("口ボット", "ロボット", "the kanji 口 looks like the katakana ロ"),
        ("ツャツ", "シャツ", "ツ looks like シ"),  # only one of the two is wrong
        ("パンコソ", "パソコン", "ン looks like ソ; ソ looks like ン"),
        ("コ一ヒ一", "コーヒー", "long-vowel mark"),
        ("ラ-メン", "ラーメン", "long-vowel mark"),
        ("チヨコレート", "チョコレート", "small katakana ョ"),
        ("侍っています", "待つ", "侍 looks like 待; "),
    ],
)
def test_a_look_alike_finds_the_word_and_says_why(typed, spelling, reason):
    guess = misspelt(typed)[0]
    assert guess.spelling == spelling and reason in guess.why


def test_a_guess_has_the_words_reading():
    assert misspelt("カ士")[0].reading == "りきし"


def test_hiragana_do_not_look_like_their_katakana_twins():
    assert "力士" not in [guess.spelling for guess in misspelt("か士")]


@pytest.mark.parametrize("typed", ["", "未", "school", "\ud800未", "未\0", "未期" * 50_000], ids=len)
def test_what_is_no_word_finds_nothing(typed):
    assert misspelt(typed) == []


@given(st.text("未末期日目カ力口ロー一シツっつるい々𠮷a", max_size=5))
def test_a_guess_is_another_form_of_a_real_entry(typed):
    for guess in misspelt(typed):
        entry = jmdict.entry(guess.entry)
        assert guess.spelling != typed and guess.score < entry.zipf
        assert guess.spelling in [form.text for form in entry.forms]
