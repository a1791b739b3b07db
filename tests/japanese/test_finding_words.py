import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.reader.highlight import highlight
from lexserver.text.japanese.language import is_japanese


def words(text):
    return highlight(text, "ja")["words"]


def chunks(text):
    found = highlight(text)["chunks"]
    return {one["chunk"]: [text[start:end] for start, end in one["spans"]] for one in found}


@pytest.mark.parametrize(
    ("text", "written", "lemma"),
    [
        ("図書館で読んでいました。", "読んでいました", "読む"),
        ("図書館で読んでいました。", "図書館", "図書館"),  # two tokens to UniDic
        ("野菜を食べさせられた。", "食べさせられた", "食べる"),
        ("彼女は泳げない。", "泳げない", "泳ぐ"),
        ("誰もいない。", "いない", "いる"),  # not 以内
        ("猫も好きだ。", "も", "も"),  # not 藻
        ("兄の本", "の", "の"),  # not 乃
        ("信じている。", "信じている", "信じる"),  # not 信ずる
        ("彼の方が速い。", "彼", "彼"),  # not あの方
        ("ビデオで撮った。", "撮った", "撮る"),  # not 取る
        ("政治について話す。", "について", "について"),
    ],
)
def test_words_are_found_through_their_inflections(text, written, lemma):
    assert {text[slice(*word["span"])]: word["lemma"] for word in words(text)}[written] == lemma


@pytest.mark.parametrize(
    ("text", "name", "parts"),
    [
        ("嫌な気がしました。", "気がする", ["気", "が", "しました"]),
        ("そんな気もする。", "気がする", ["気", "も", "する"]),
        ("行く気が全然しない。", "気がする", ["気", "が", "しない"]),
        ("見たような気がした。", "気がする", ["気", "が", "した"]),
        ("切符を手にいれた。", "手に入れる", ["手", "に", "いれた"]),
        ("それは一石二鳥だ。", "一石二鳥", ["一石二鳥"]),
    ],
)
def test_expressions_have_a_span_for_each_word(text, name, parts):
    assert chunks(text)[name] == parts


def test_an_expression_does_not_reach_over_a_noun():
    assert "手に入れる" not in chunks("手に薬を入れる。")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("私は明日、日本へ行く。", "私わたし 明日あした 日に 本ほん 行い"),
        ("何を食べ物と言うのは何ですか。", "何なに 食た 物もの 言い 何なん"),
        ("三本と一匹と六百円", "三さん 本ぼん 一いっ 匹ぴき 六ろっ 百ぴゃく 円えん"),
        ("3本と10分と4人", "本ぼん 分ぷん 人にん"),
        ("何か食べる。", "何なに 食た"),
        ("四時に来ない。", "四よ 時じ 来こ"),
        ("明日《あす》の｜大人《たいじん》", "明日あす 大たい 人じん"),
        ("明日（あす）は雨", "明日あす 雨あめ"),
    ],
)
def test_furigana_stand_over_their_own_kanji(text, expected):
    found = (text[start:end] + kana for word in words(text) for start, end, kana in word["furigana"])
    assert " ".join(found) == expected


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("一人", "ひとり"),
        ("2人", "ふたり"),
        ("二十日", "はつか"),
        ("四月一日", "しがつついたち"),
        ("三ヶ月", "さんかげつ"),
        ("5月1日", "5がつついたち"),
        ("二〇二四年", "にせんにじゅうよねん"),
        ("一九八〇年", "せんきゅうひゃくはちじゅうねん"),
        ("三〇〇円", "さんびゃくえん"),
        ("何一つ", "なにひとつ"),
        ("何人いますか", "なんにんいますか"),
    ],
)
def test_irregular_numbers(text, reading):
    assert "".join(word["reading"] for word in words(text)) == reading


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("猫", True),
        ("ｺﾝﾆﾁﾊ", True),
        ("iPhoneを買った", True),
        ("The word 猫 means a cat, and is one of the first that you learn.", False),
        ("我们今天去图书馆看书。", False),
        ("123", False),
    ],
)
def test_telling_japanese(text, expected):
    assert is_japanese(text) is expected


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("先生は「She gave it up.」と言ったが、私は嫌な気がしたので黙っていた。", "ja"),
        ("In the end she gave it up, and wrote only 嫌な気がした in the margin of her old diary.", "en"),
    ],
)
def test_mixed_text_is_read_in_both_languages(text, language):
    assert highlight(text)["language"] == language
    assert (chunks(text)["give up"], chunks(text)["気がする"]) == (["gave", "up"], ["気", "が", "した"])


PARTS = [
    *"猫気三一人日私𠮷をがのにカｶﾞ\u3099\u200b\0 \n。、｜1a",
    "する",
    "《ねこ》",
    "（き）",
    "［＃注］",
    "so it ",
    "ヶ月",
]


@given(st.lists(st.sampled_from(PARTS)).map("".join))
def test_spans_are_in_order_and_furigana_inside_their_words(text):
    text += "です。"
    done = 0
    for word in words(text):
        start, end = word["span"]
        assert done <= start < end <= len(text)
        assert all(start <= first < last <= end for first, last, _ in word.get("furigana", ()))
        done = end
