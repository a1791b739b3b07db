import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.corpus import artefacts as corpus
from lexserver.errors import UserError
from lexserver.text.japanese import jmdict
from lexserver.words.search import search

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("word-queries.jsonl").read_text("utf-8").splitlines()
]


def found(query, limit=10):
    return [word["word"] for word in search(query, limit)["words"]]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["why"])
def test_queries_that_other_dictionaries_miss(case):
    assert found(case["typed"])[0] == case["finds"]


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("か\u309bっこう", "学校"),
        ("「図書館」", "図書館"),
        ("葛\U000e0100藤", "葛藤"),
        ("パン", "パン"),
        ("した", "下"),
        ("そり", "そり"),
        ("かずどく", "数独"),
        ("syasin", "写真"),
        ("kyoto", "京都"),
        ("benkyo", "勉強"),
        ("pātī", "パーティー"),
        ("konnichiwa", "こんにちは"),
        ("にほn", "日本"),
        ("としょか", "図書館"),
        ("toshok", "図書館"),
        ("圖書館", "図書館"),
        ("勞働者", "労働者"),
        ("こゝろ", "心"),
        ("図書かん", "図書館"),
        ("けい帯でん話", "携帯電話"),
        ("話合う", "話し合う"),
        ("元気ですか？", "元気"),
        ("to eat", "食べる"),
        ("dogs", "犬"),
        ("station", "駅"),
        ("sit", "座る"),
        ("yes", "はい"),
        ("karaoke", "カラオケ"),
        ("went", "行く"),
        ("work", "仕事"),
        ("to work", "働く"),
        ("Thank you!", "ありがとう"),
        ("name", "名前"),
        ("hosptial", "病院"),
        ("watashi wa gakusei desu", "私"),
        ("未期", "末期"),
        ("カ士", "力士"),
        ("あたまじょう", "頭上"),
        ("atamajou", "頭上"),
    ],
)
def test_the_word_that_was_meant_is_first(typed, first):
    word = search(typed)["words"][0]
    assert first in word["spellings"] + word["readings"]


def test_a_word_can_be_english_and_romaji():
    assert {"同じ", "鮫"} <= {each for word in search("same", 10)["words"] for each in word["spellings"]}


def test_homophones_do_not_bury_a_guess():
    kinds = [word["match"] for word in search("こうしょう", 10)["words"]]
    assert kinds[0] == "exact" and "misreading" in kinds


def test_common_homophones_come_first():
    assert set(found("はし", 3)) == {"橋", "端", "箸"}


def test_an_outdated_spelling_leads_to_the_usual_one():
    word = search("學校")["words"][0]
    assert (word["word"], word["why"]) == ("学校", "an outdated form of 学校")


def test_wildcards():
    assert found("一?二?")[0] == "一石二鳥"
    assert found("＊学校") == found("*学校")
    assert all(word.endswith("学校") for word in found("*学校"))
    assert found("tabe*")[0] == "食べる"
    assert found("hospi*")[0] == "病院"
    assert found("*あ" * 100) == found("[あ-ん]*") == []


def test_a_sentence_gives_its_words_in_order():
    words = search("猫が魚を食べました。")["words"]
    assert [word["word"] for word in words] == ["猫", "魚", "食べる", "が", "を"]
    assert words[2]["why"] == "食べました in your text: polite past of 食べる"


def test_furigana_sit_over_their_kanji():
    assert search("すいこむ")["words"][0]["furigana"] == [("吸", "す"), ("い", ""), ("込", "こ"), ("む", "")]


def test_a_count_goes_to_the_word_that_earned_it():
    zipf = {
        entry.headword: entry.zipf for text in ("は", "する", "気がする") for entry in jmdict.find(text)[::-1]
    }
    assert zipf["は"] > 7 and zipf["する"] > 6.5
    assert 4 < zipf["歯"] < 5 and zipf["刷る"] < 4 and zipf["気がする"] > 3
    assert jmdict.find("父")[0].jlpt == 5


@given(st.text("食べたあんーゝ々カ*?[]\"^:( \x00\u200bnaOR-'ō\ud800é😀%_", max_size=12))
def test_any_text_gives_distinct_words_or_a_clear_error(text):
    try:
        words = search(text, 5)["words"]
    except UserError as error:
        assert error.code in ("empty-query", "only-wildcards")
    else:
        assert len({word["id"] for word in words}) == len(words) <= 5
        assert all(word["why"] for word in words)


def test_there_are_no_examples_without_a_japanese_corpus(client, build):
    build(corpus.ALL)
    assert client.get("/api/words/corpora").json == {"corpora": []}
    assert client.get("/api/words/examples?word=猫").json == {"examples": []}


def test_the_api_and_the_command_agree(client, cli):
    answer = client.get("/api/words", query_string={"q": "食べました", "limit": 3}).json
    assert answer == json.loads(cli("words", "食べました", "-n", 3, "--json").stdout)
    word = answer["words"][0]
    assert (word["spellings"][0], word["readings"], word["jlpt"]) == ("食べる", ["たべる"], "N5")
    assert word["senses"][0]["glosses"] == ["to eat"]
    assert "polite past of 食べる" in cli("words", "食べました").stdout
    assert "No word matches" in cli("words", "qqqq").stdout


@pytest.mark.parametrize(
    ("query", "status", "code"),
    [
        ({"q": " "}, 400, "empty-query"),
        ({"q": "*?"}, 400, "only-wildcards"),
        ({"q": "あ" * 301}, 413, "query-too-long"),
    ],
)
def test_bad_queries_are_refused(client, query, status, code):
    response = client.get("/api/words", query_string=query)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)


@pytest.mark.parametrize(
    ("typed", "first"), [("学校", "学校"), ("ｶﾞｯｺｳ", "学校"), ("hospital", "病院"), ("to eat", "食べる")]
)
def test_an_exact_search_finds_what_is_listed(typed, first):
    words = search(typed, exact=True)["words"]
    assert words[0]["word"] == first
    assert {word["match"] for word in words} <= {"exact", "meaning"}


@pytest.mark.parametrize("typed", ["食べました", "gakkou", "未期", "としょか", "学*", "hospitals", '"', "!"])
def test_an_exact_search_makes_no_guess(typed):
    assert search(typed, exact=True)["words"] == []
