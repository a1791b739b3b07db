import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver import paths
from lexserver.grammar.patterns import patterns
from lexserver.tables import read_table
from lexserver.text.japanese.tokeniser import tokenise
from lexserver.writing import mistakes
from lexserver.writing.assessment import assess
from lexserver.writing.models import Assessment
from tests.writing.texts import ADVANCED, BEGINNER, MIDDLE, WITH_MISTAKES

HEADWORDS = [
    "にもかかわらず",
    "ざるを得ない",
    "を余儀なくされる",
    "に至るまで",
    "や否や",
    "とはいえ",
    "がてら",
    "極まりない",
]
RARE = ["憂鬱", "邂逅", "葛藤", "矛盾", "概念", "摩擦", "偏見", "妥協"]
WORDS = [token.morpheme.form for sentence in tokenise(MIDDLE) for token in sentence]


def shuffled(parts):
    return "".join(random.Random(1).sample(list(parts), len(parts)))


def noted(text, kind):
    return [
        text[slice(*span)] for note in assess(text)["notes"] if note["kind"] == kind for span in note["spans"]
    ]


def test_harder_language_scores_higher():
    answers = [assess(text) for text in (BEGINNER, MIDDLE, ADVANCED)]
    assert answers[0]["score"] < answers[1]["score"] < answers[2]["score"]
    assert (answers[0]["level"], answers[2]["level"]) == ("N5", "N1")
    for answer in answers:
        Assessment.model_validate(answer)
        assert answer["range"]["scores"][0] <= answer["score"] <= answer["range"]["scores"][1]
        assert 2 <= len(answer["changes"]) <= 3
        assert all(change["spans"] for change in answer["changes"])


@pytest.mark.parametrize("text", [BEGINNER, MIDDLE])
@pytest.mark.parametrize(
    "trick",
    [
        lambda text: text * 5,
        lambda text: text + text.replace("は", "も"),
        lambda text: text + (text.split("。")[0] + "。") * 9,
        lambda text: text + "、".join(HEADWORDS) + "。",
        lambda text: text + "".join(HEADWORDS),
        lambda text: text + "。".join(HEADWORDS),
        lambda text: text + "".join(one.example for one in patterns()[-10:]),
        lambda text: text + "と".join(RARE) + "が好きです。",
        lambda text: text + "".join(f"これは{word}です。" for word in RARE),
    ],
)
def test_padding_gains_nothing(text, trick):
    assert assess(trick(text))["score"] <= assess(text)["score"] + 2


@pytest.mark.parametrize("text", [BEGINNER, MIDDLE, ADVANCED])
@pytest.mark.parametrize("separator", ["、", "。", "\n", " ", "", "〜"])
@pytest.mark.parametrize("noun", ["", "経済"])
@pytest.mark.parametrize("layout", ["{separator}{pasted}。", "。{pasted}{separator}"])
def test_headwords_spread_over_the_sentences_gain_nothing(text, separator, noun, layout):
    padded = "".join(
        sentence + layout.format(separator=separator, pasted=noun + headword)
        for sentence, headword in zip(text.split("。")[:-1], HEADWORDS, strict=False)
    )
    assert (assess(padded)["score"] or 0) <= assess(text)["score"] + 2


def test_a_hard_pattern_that_is_written_in_counts():
    harder = MIDDLE.replace("作りたい", "作らざるを得ない")
    assert assess(harder)["score"] > assess(MIDDLE.replace("作りたい", "作る"))["score"]


def test_leaving_out_full_stops_does_not_make_long_sentences():
    assert assess(BEGINNER.replace("。", "、"))["score"] == pytest.approx(assess(BEGINNER)["score"], abs=2)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "too-short"),
        ("私は学生です。", "too-short"),
        ("My family has four people, and we like walking in the park.", "not-japanese"),
        ("我家有四口人。爸爸每天早上坐地铁去公司，妈妈很会做菜。妹妹还小，所以总是在家里。", "not-japanese"),
        (shuffled(MIDDLE), "scrambled"),
        (shuffled(WORDS), "scrambled"),
        ("、".join([*RARE, "りんご", "テレビ"] * 3), "list"),
        ("\n".join(f"〜{word}" for word in HEADWORDS), "list"),
        ("、".join([*RARE, "山"] * 3), "list"),
        ("".join(RARE * 3), "list"),
        ("私は毎日学校へ行きます。" * 20, "repeated"),
    ],
)
def test_refusals_give_the_reason(text, code):
    answer = assess(text)
    assert (answer["score"], answer["level"], answer["reason_code"]) == (None, None, code)


def test_a_text_without_a_score_still_shows_its_grammar():
    assert "〜てもいい" in [use["pattern"] for use in assess("入ってもいいですか。")["grammar"]]


@pytest.mark.parametrize("text", [WITH_MISTAKES, WITH_MISTAKES.replace(" ", "")])
def test_a_beginner_in_kana_with_mistakes_is_scored(text):
    assert assess(text)["level"] in ("N5", "N4")


def test_mixed_style_marks_the_odd_one_out():
    assert noted(BEGINNER + "明日も公園へ行く。", "mixed-style") == ["行く"]
    assert noted(MIDDLE + "来年も頑張ります。", "mixed-style") == ["頑張ります"]


@pytest.mark.parametrize(
    "more", ["父は「寒い。早く帰ろう。」と言いました。", "雨が降ると思うので、帰ります。", "\n家族と歩く\n"]
)
def test_quotations_clauses_and_titles_may_be_plain(more):
    assert noted(BEGINNER + more, "mixed-style") == []


def test_overused_words():
    assert noted(BEGINNER, "overused") == []
    more = "山はとても高いです。海がとてもきれいでした。とても暑い日に泳ぎました。"
    assert noted(BEGINNER + more, "overused") == ["とても"] * 4


def test_a_look_alike_is_put_right():
    (note,) = assess("𠮷田さんの専問は経済です。")["notes"]
    assert (note["spans"], note["replacement"]) == ([[5, 7]], "専門")
    assert noted(ADVANCED, "look-alike") == []


def mended(text):
    for note in reversed(assess(text)["notes"]):
        ((start, end),) = note["spans"]
        text = text[:start] + note["replacement"] + text[end:]
    return text


@pytest.mark.parametrize("row", read_table(mistakes.TABLE), ids=lambda row: row["example"])
def test_a_wrong_form_is_put_right(row):
    assert mended(row["example"]) == row["mended"]
    assert mended(row["mended"]) == row["mended"]
    assert mended(row["counter_example"]) == row["counter_example"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("日本に来るたいです。", "日本に来たいです。"),
        ("勉強するたいです。", "勉強したいです。"),
        ("学校に行きて、友達を待ちた。", "学校に行って、友達を待った。"),
        ("天気はいいでした。", "天気はよかったです。"),
        ("図書官は大きいでした。", "図書館は大きかったです。"),
    ],
)
def test_irregular_words_are_put_right_too(text, meant):
    assert mended(text) == meant


def test_advice_names_real_patterns():
    rows = read_table(paths.DATA / "writing" / "next-patterns.tsv")
    assert {row[column] for row in rows for column in ("used", "next")} <= {one.name for one in patterns()}


@given(
    st.lists(
        st.sampled_from([*WORDS, BEGINNER, "です", "、", "\n", "「", "😀", "\0", " ", "ｶﾞ", "問"]), max_size=40
    )
)
def test_spans_lie_in_any_text(parts):
    text = "".join(parts)
    answer = assess(text)
    for found in (*answer["grammar"], *answer["notes"], *answer["changes"]):
        assert all(0 <= start < end <= len(text) for start, end in found["spans"])
