import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.errors import UserError
from lexserver.kanji.queries import understand
from lexserver.kanji.shapes import shapes

CASES = (Path(__file__).parent / "kanji-queries.jsonl").read_text("utf-8").splitlines()
ODD = [(case["typed"], case["finds"]) for case in map(json.loads, CASES)]
ODD += ["ロ口", "ヒ匕", "ー一", "⺅亻", "﨑崎", "电電", "㊥中", ("\ufa19", "神"), ("\u200b働\ufeff", "働")]


@pytest.mark.parametrize(("typed", "kanji"), ODD)
def test_an_odd_character_finds_its_kanji(ask, found, typed, kanji):
    assert kanji in ask(typed)["query"] + found(typed, k=3)


def test_a_variant_is_explained(ask):
    assert "说 is a form of 説" in ask("说")["note"]


def test_a_compatibility_form_with_its_own_strokes_is_kept(ask):
    assert ask("\uf9a8")["query"] == "\uf9a8"


@pytest.mark.parametrize(
    ("typed", "kanji"),
    [
        ("like 待, with 言", "詩"),
        ("待 言", "詩"),
        ("日 月", "明"),
        ("木、木", "林"),
        ("木 木 木", "森"),
        ("イ＋木", "休"),
        ("阝 車", "陣"),
        ("剣 険", "検"),
    ],
)
def test_clues_combine(found, typed, kanji):
    assert found(typed)[0] == kanji


@pytest.mark.parametrize(
    ("typed", "kanji"),
    [
        ("water", "水"),
        ("To Work", "働"),
        ("mountains", "山"),
        ("はたらく", "働"),
        ("ﾐｽﾞ", "水"),
        ("kokoro", "心"),
    ],
)
def test_a_meaning_or_reading_gives_a_start(ask, typed, kanji):
    answer = ask(typed)
    assert answer["query"] == answer["choices"][0]["kanji"] == kanji


def test_a_word_offers_its_kanji(ask):
    answer = ask("「髙橋さんの𪚥」")
    assert [each["kanji"] for each in answer["choices"]] == ["高", "橋"]
    assert "𪚥" in answer["note"]


def test_narrowing_by_part_and_strokes(found):
    narrowed = found("待", part="水", min_strokes=9, max_strokes=10)
    assert len(narrowed) == 15
    for kanji in narrowed:
        assert 9 <= len(shapes().paths(kanji)) <= 10
        assert "水" in {name for part in shapes().components(kanji) for name in (part.name, part.original)}
    assert found("待", part="言", max_strokes=3) == ""


@pytest.mark.parametrize(
    ("query", "status", "code", "advice"),
    [
        ({}, 400, "empty-query", "Type a kanji"),
        ({"q": "　\n"}, 400, "empty-query", "Type a kanji"),
        ({"q": "привет"}, 400, "wrong-language", "Type a kanji"),
        ({"q": '"xyzzy* OR'}, 404, "no-match", "draw it"),
        ({"q": "𪚥"}, 404, "unknown-character", "Draw it"),
        ({"q": "働" * 301}, 413, "query-too-long", "300"),
        ({"q": "木 " * 9}, 413, "too-many-clues", "at most 8"),
        ({"q": "働", "min_strokes": 9, "max_strokes": 3}, 400, "empty-range", "Swap"),
        ({"q": "働", "metric": "pixels"}, 400, "invalid-request", "stroke-edit"),
        ({"q": "働", "k": 0}, 400, "invalid-request", "k:"),
    ],
)
def test_unusable_queries_say_what_to_do(client, query, status, code, advice):
    response = client.get("/api/kanji/similar", query_string=query)
    assert (response.status_code, response.json["error"]["code"]) == (status, code)
    assert advice in response.json["error"]["message"]


@given(
    st.lists(
        st.one_of(st.text(max_size=3), st.sampled_from([*"働说カっー⺅ ,\0\ud800", " with "])), max_size=6
    )
)
def test_any_text_is_placed_or_explained(pieces):
    with suppress(UserError):
        clues = understand("".join(pieces))
        assert clues.like
        assert all(each in shapes().index for each in clues.like + clues.choices)


def test_an_entry(client):
    entry = client.get("/api/kanji/entry?q=動").json
    assert (entry["meanings"][0], entry["on"], entry["grade"], entry["jlpt"]) == ("move", ["ドウ"], 3, "N4")
    assert entry["stroke_count"] == len(entry["glyphs"]["動"]) == 11
    assert {"重", "力"} <= {part["kanji"] for part in entry["components"]}
    assert ("動く", "うごく") in {(word["word"], word["reading"]) for word in entry["words"]}
    assert "働" in {other["kanji"] for other in entry["confusable"]}


def test_a_rare_kanji_lists_everyday_words_that_jmdict_does_not_mark(client):
    words = {word["word"]: word["common"] for word in client.get("/api/kanji/entry?q=丼").json["words"]}
    assert words["牛丼"]
    assert not words["親子丼"]


def test_a_form_without_meanings_borrows_its_variants(client):
    assert "peel" in client.get("/api/kanji/entry?q=剝").json["meanings"]


def test_a_part_written_in_two_goes_is_one_part(client):
    enclosure = client.get("/api/kanji/entry?q=国").json["components"][0]
    assert (enclosure["kanji"], enclosure["strokes"]) == ("囗", [0, 1, 7])
