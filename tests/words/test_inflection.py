import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver import paths
from lexserver.tables import read_table
from lexserver.words.inflection import MOST_STEPS, deinflect
from lexserver.words.search import search


def inflections(text):
    return [word["why"] for word in search(text)["words"] if word["match"] == "inflection"]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("食べました", "polite past of 食べる"),
        ("飲みませんでした", "polite negative past of 飲む"),
        ("書かせられたくなかった", "causative passive “want to” negative past of 書く"),
        ("行って", "te-form of 行く"),
        ("こなかった", "negative past of 来る"),
        ("よかった", "past of いい"),
        ("高そう", "“seems” of 高い"),
        ("静かじゃない", "negative of 静か"),
        ("読んじゃった", "“end up” past of 読む"),
        ("勉強しています", "progressive polite of 勉強"),
        ("気がしない", "negative of 気がする"),
        ("いらっしゃいます", "polite of いらっしゃる"),
        ("信ぜよ", "imperative of 信ずる"),
        ("行かへん", "negative (Kansai) of 行く"),
        ("知らざる", "negative (literary) of 知る"),
        ("さみぃ", "drawl (slang) of 寒い"),
        ("お待ちください", "polite request of 待つ"),
        ("お読みになりました", "honorific polite past of 読む"),
        ("サボった", "past of サボる"),
        ("nomimashou", "polite volitional of 飲む"),
        ("tōtta", "past of 通る"),
        ("すい込んだ", "past of 吸い込む"),
    ],
)
def test_a_result_says_how_it_is_inflected(typed, why):
    assert why in inflections(typed)


@pytest.mark.parametrize(
    ("typed", "word"), [("帰ない", "帰る"), ("食べりました", "食べる"), ("行いた", "行く"), ("机した", "机")]
)
def test_a_word_inflects_only_as_its_class_does(typed, word):
    assert not any(why.endswith(f" of {word}") for why in inflections(typed))


@given(st.text("食べさせられてないたくかっんでまし", max_size=40))
def test_any_text_has_few_dictionary_forms(text):
    found = deinflect(text)
    assert len(found) < 500
    assert all(each.text and each.text != text and len(each.steps) <= MOST_STEPS for each in found)


def test_every_rule_follows_something_and_leads_somewhere():
    classes = read_table(paths.DATA / "japanese" / "conjugations.tsv")
    rules = read_table(paths.DATA / "japanese" / "inflections.tsv")
    listed = {row["code"] for row in read_table(paths.DATA / "japanese" / "jmdict-tags.tsv")}
    known = {"verb", *classes[0], *(row["class"] for row in classes), *listed}
    assert {row["follows"] for row in rules} <= known | {row["makes"] for row in rules}
    assert {row["makes"] for row in rules} <= known | {"end", *(row["follows"] for row in rules)}
