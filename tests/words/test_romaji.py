import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.text.japanese.romaji import MOST_READINGS, short_sound, sound, to_kana

# Kana, Hepburn and Kunrei, written out apart from the table that is tested.
SYLLABLES = re.findall(
    r"(\S+):(\S+):(\S+)",
    """あ:a:a い:i:i う:u:u お:o:o か:ka:ka し:shi:si ち:chi:ti つ:tsu:tu ふ:fu:hu じ:ji:zi
    な:na:na や:ya:ya ば:ba:ba しょ:sho:syo ちゃ:cha:tya じゅ:ju:zyu にゅ:nyu:nyu
    ん:n':n' っち:tchi:tti っぱ:ppa:ppa""",
)


@given(st.lists(st.sampled_from(SYLLABLES), min_size=1, max_size=8))
def test_hepburn_and_kunrei_give_the_kana_first(syllables):
    kana, hepburn, kunrei = map("".join, zip(*syllables, strict=True))
    assert to_kana(hepburn)[0] == to_kana(kunrei.upper())[0] == to_kana(kana)[0] == kana


@given(st.text("aiunoytwh'- ōカ\u0304漢.", max_size=60))
def test_any_text_gives_a_few_readings_with_no_letters_left(text):
    readings = to_kana(text)
    assert len(set(readings)) == len(readings) <= MOST_READINGS
    assert not any(letter.isascii() for reading in readings for letter in reading)


@given(st.text("あいうえおかこせゅょーんぢ", max_size=10))
def test_a_sound_is_its_own_sound(kana):
    assert sound(sound(kana)) == sound(kana)
    assert "ー" not in short_sound(kana)


@pytest.mark.parametrize(
    ("typed", "kana"),
    [
        ("shimbun", "しんぶん"),
        ("kannji", "かんじ"),
        ("onna", "おんな"),
        ("onnna", "おんな"),
        ("kin'en", "きんえん"),
        ("kin’en", "きんえん"),
        ("kiltute", "きって"),
        ("kixtute", "きって"),
        ("ra-menn", "らーめん"),
        ("ohsaka", "おうさか"),
        ("ki o tsukeru", "きをつける"),
        ("ｓｕｓｈｉ", "すし"),
    ],
)
def test_ways_of_typing(typed, kana):
    assert to_kana(typed)[0] == kana


def test_an_ambiguous_spelling_gives_each_reading():
    assert to_kana("kinen") == ["きねん", "きんえん"]
    assert "れんあい" in to_kana("rennai")


@pytest.mark.parametrize("text", ["street", "hospital", "x", "a.b"])
def test_english_is_not_romaji(text):
    assert to_kana(text) == []


@pytest.mark.parametrize(
    "spellings",
    [
        ("しょう", "ショウ", "ショー", "shō", "shô", "shou", "syoo"),
        ("ちぢむ", "chijimu"),
        ("ヴァイオリン", "baiorin"),
    ],
)
def test_spellings_of_a_reading_meet(spellings):
    assert len({sound(to_kana(spelling)[0]) for spelling in spellings}) == 1
