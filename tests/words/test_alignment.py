import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.words.alignment import align


@pytest.mark.parametrize(
    ("spelling", "reading"),
    [
        ("学|校", "がっ|こう"),  # gemination
        ("花|火", "はな|び"),  # rendaku
        ("食|べ|物", "た|べ|もの"),
        ("受|付", "うけ|つけ"),  # okurigana that are not written
        ("反|応", "はん|のう"),  # a reading that KANJIDIC lacks
        ("今日", "きょう"),
        ("明日", "あす"),  # 明 can be あ, by coincidence
        ("五月雨", "さみだれ"),
        ("田舎|者", "いなか|もの"),
        ("昨日|の|今日", "きのう|の|きょう"),  # の is in きのう too
        ("人|々", "ひと|びと"),
        ("一|ヶ|月", "いっ|か|げつ"),
        ("霞|ヶ|関", "かすみ|が|せき"),
        ("3|人", "さん|にん"),
        ("２０|世|紀", "にじゅっ|せい|き"),
        ("T|シャツ", "ティー|シャツ"),
        ("消|しゴム", "け|しごむ"),
        ("来|なかった", "こ|なかった"),  # inflected
        ("猫|語|辞|典", "ねこ|ご|じ|てん"),  # in no dictionary
        ("東|京|・|大|阪", "とう|きょう||おお|さか"),
        ("葛\U000e0100|湯", "くず|ゆ"),  # a variation selector stays with its kanji
        ("ひらがな", "ひらがな"),
    ],
)
def test_pieces_get_their_own_kana(spelling, reading):
    expected = list(zip(spelling.split("|"), reading.split("|"), strict=True))
    assert align(spelling.replace("|", ""), reading.replace("|", "")) == expected


def test_a_pair_that_cannot_be_matched_stays_whole():
    assert align("食べる", "") == [("食べる", "")]
    assert align("山" * 5000, "やま" * 5000) == [("山" * 5000, "やま" * 5000)]


def test_a_caller_cannot_spoil_the_next_answer():
    align("花火", "はなび").clear()
    assert len(align("花火", "はなび")) == 2


@given(
    st.lists(st.sampled_from("今日人々ヶ学校のっかカー3A・ 𠮷\0\ud800"), max_size=10).map("".join),
    st.text("きょうひとびがっこのかカー3 ", max_size=14),
)
def test_pieces_always_join_up(spelling, reading):
    pieces = align(spelling, reading)
    assert "".join(text for text, _ in pieces) == spelling
    assert "".join(kana for _, kana in pieces) == reading
