import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import hiragana, is_kana
from lexserver.words.misreadings import misread
from lexserver.words.readings import explain_reading, reading_distribution
from lexserver.words.search import matches


@given(st.characters(min_codepoint=0x4E00, max_codepoint=0x9FFF))
def test_readings_are_a_distribution_in_hiragana(kanji):
    readings = reading_distribution(kanji)
    chances = [reading.probability for reading in readings]
    assert not readings or sum(chances) == pytest.approx(1)
    assert chances == sorted(chances, reverse=True) and all(chances)
    assert len({reading.kana for reading in readings}) == len(readings)
    assert all(is_kana(reading.kana) and hiragana(reading.kana) == reading.kana for reading in readings)


def test_each_reading_says_where_it_comes_from():
    def origin(kanji, kana):
        return next(reading[2:] for reading in reading_distribution(kanji) if reading.kana == kana)

    assert origin("校", "こう") == ("on", "こう", "", "", "")
    assert origin("校", "こ") == ("on", "こう", "shortened", "", "")
    assert origin("学", "がっ") == ("on", "がく", "doubled", "", "")
    assert origin("話", "ばなし")[:3] == ("kun", "はなし", "voiced")
    assert origin("冶", "ち") == ("on", "ち", "", "治", "")


def test_rare_kanji_borrow_more_than_common_ones():
    def borrowed(kanji):
        return sum(reading.probability for reading in reading_distribution(kanji) if reading.lender)

    assert borrowed("冶") > 3 * borrowed("治") > 0


@pytest.mark.parametrize("text", ["", "あ", "A", "\ud800", "学校"])
def test_other_text_has_no_readings(text):
    assert reading_distribution(text) == ()


@pytest.mark.parametrize(
    ("piece", "kana", "right", "sentence"),
    [
        ("冶", "ち", "や", "冶 looks like 治, which is read ち"),
        ("冶", "たい", "や", "冶 contains 台, which is read たい"),
        ("山", "さん", "やま", "さん is an on reading of 山, but here it is やま"),
        ("細", "ほそ", "", "ほそ is a kun reading of 細, as in 細い"),
        ("火", "ひ", "び", "火 is び here; ひ is that without the right voicing"),
        ("校", "こ", "こう", "校 is こう here; こ is that with a short vowel"),
        ("山", "ぬ", "やま", "山 is やま here, not ぬ"),
    ],
)
def test_a_reading_is_explained(piece, kana, right, sentence):
    assert explain_reading(piece, kana, right) == sentence


@pytest.mark.parametrize(
    ("typed", "spelling", "reason"),
    [
        ("ちきん", "冶金", "冶 looks like 治, which is read ち"),
        ("しゅし", "手紙", "しゅ is an on reading of 手"),
        ("ごがつあめ", "五月雨", "五月雨 is read さみだれ as a whole"),
        ("ほそかい", "細かい", "as in 細い"),
        ("はなひ", "花火", "without the right voicing"),
        ("がくこう", "学校", "small っ"),
        ("りょこ", "旅行", "short vowel"),
        ("ふいんき", "雰囲気", "changed places"),
        ("ｺﾐﾆｭｹｰｼｮﾝ", "コミュニケーション", ""),
        ("いちせきふたとり", "一石二鳥", "とり is a kun reading of 鳥"),  # wrong four times
    ],
)
def test_a_wrong_guess_finds_the_word_and_says_why(typed, spelling, reason):
    found = {guess.spelling: guess.why for guess in misread(typed)[:10]}
    assert reason in found[spelling]


def test_a_borrowed_reading_reaches_the_first_screen():
    assert "冶金" in [jmdict.entry(match.entry).headword for match in matches("ちきん", 10)]


def test_a_right_reading_is_no_misreading():
    assert "学校" not in [guess.spelling for guess in misread("がっこう")]


@given(st.text("こうしんかきょっーゃはなア", min_size=1, max_size=8))
def test_guesses_are_ranked_explained_and_less_likely_than_their_word(typed):
    guesses = misread(typed)
    assert [guess.score for guess in guesses] == sorted((guess.score for guess in guesses), reverse=True)
    assert len({guess.entry for guess in guesses}) == len(guesses)
    for guess in guesses:
        entry = jmdict.entry(guess.entry)
        assert guess.why and guess.score < entry.zipf
        assert guess.reading in [form.text for form in entry.readings]


@pytest.mark.parametrize(
    "typed", ["", "学校", "school", "\0", "\ud800", "こう" * 16, "し" * 100_000], ids=len
)
def test_what_is_no_reading_finds_nothing(typed):
    assert misread(typed) == []


def test_guessing_imports_nothing_slow():
    script = (
        "import sys; from lexserver.words import misreadings, misspellings;"
        "assert misreadings.misread('ちきん') and misspellings.misspelt('未期');"
        "assert not {'numba', 'scipy', 'networkx'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", script], check=True)
