import csv
import io
import json

import pytest


@pytest.fixture
def ask(client):
    return lambda word, **options: client.get("/api/chunks", query_string={"word": word, **options}).json


def wordings(answer):
    return [chunk["chunk"] for chunk in answer["chunks"]]


def test_the_chunks_of_fact(ask, cli):
    answer = ask("fact", pos="NOUN", limit=10)
    assert {"in fact", "the fact that", "as a matter of fact"} <= set(wordings(answer))
    assert json.loads(cli("chunks", "fact", "--pos", "noun", "--limit", 10, "--json").stdout) == answer
    assert "as a matter of fact" in cli("chunks", "Facts").stdout


def test_the_tree_shows_how_a_chunk_grew(ask):
    answer = ask("fact")
    parents = {node["pattern"]: node["parent"] for node in answer["chunks"] + answer["steps"]}
    assert parents["as a matter of fact"] == "matter of fact"
    assert parents["despite the fact that"] == "the fact that"
    assert parents["in fact"] is None


def test_part_of_speech_tells_uses_apart(ask):
    assert "take place" in wordings(ask("place", pos="NOUN"))
    assert "take place" not in wordings(ask("place", pos="VERB"))


def test_chunks_are_worded_as_they_are_used(ask):
    assert "in terms of" in wordings(ask("term"))
    assert "give up" in wordings(ask("gave"))
    assert ask("saw")["see_also"] == ["see"]
    heavy = next(chunk for chunk in ask("rain")["chunks"] if chunk["chunk"] == "heavy rain")
    assert (heavy["shape"], heavy["collocate"]) == ("adjective + noun", "heavy")


@pytest.mark.parametrize("measure", ["frequency", "normalised_mi", "log_dice"])
def test_sorting(ask, measure):
    figures = [chunk[measure] for chunk in ask("time", sort=measure)["chunks"]]
    assert figures == sorted(figures, reverse=True)


def test_thresholds_move_both_ways(ask):
    strict, usual, loose = (ask("duty", corpus="starter", min_frequency=n, limit=5000) for n in (50, 5, 3))
    assert set(wordings(strict)) < set(wordings(usual)) < set(wordings(loose))
    assert min(chunk["frequency"] for chunk in loose["chunks"]) == 3


def test_the_papers_mode_has_no_guards_and_three_colours(ask):
    answer = ask("fact", corpus="starter", mode="paper", limit=5000)
    assert {chunk["passes"] for chunk in answer["chunks"]} == {"both", "mi", "probability"}
    assert "fact … the" in wordings(answer)
    assert ask("fact", mode="paper")["error"]["code"] == "needs-text"


def test_a_phrase_too_rare_to_be_mined_gets_its_figures(ask, add_corpus):
    add_corpus("clock", {"a.txt": "He told the time. She tells them the time. Time flies."})
    [chunk] = ask("tell the time", corpus="clock")["chunks"]
    assert (chunk["pattern"], chunk["frequency"], chunk["spread"]) == ("tell the time", 1, 1)
    assert ask("tell _ the time", corpus="clock")["chunks"][0]["frequency"] == 1
    assert ask("tell a lie", corpus="clock")["chunks"] == []


def test_the_two_stage_sort(client, add_corpus):
    lines = ["I can tell the time."] * 3 + [
        "Tell me the time.",
        "Tell us the time.",
        "Tell Anna the time.",
        "Tell, the time.",
    ]
    add_corpus("clock", {"a.txt": "\n\n".join(lines * 1 + ["We tell the time."])})
    found = client.get(
        "/api/chunks/profile", query_string={"corpus": "clock", "pattern": "tell _ the time"}
    ).json
    assert [(each["lengths"], each["frequency"]) for each in found["gap_patterns"]] == [
        ([0, 0], 4),
        ([1, 0], 3),
    ]
    [gap] = found["gap_patterns"][1]["gaps"]
    assert gap["tags"] == [{"text": "PRON", "count": 2}, {"text": "PROPN", "count": 1}]
    assert gap["entropy"] == 0.92
    assert found["wordings"] == [{"text": "tell _ the time", "count": 3}]
    assert {filler["text"] for filler in found["slots"][0]} == {"me", "us", "anna"}
    for each in (found, *found["gap_patterns"]):
        lines = client.get("/api/concordance", query_string={"corpus": "clock", "q": each["query"]}).json
        assert lines["total"] == each["frequency"]


def test_decisions_are_kept_and_exported_as_text(client, ask):
    decision = {"chunk": "in fact", "verdict": "accepted", "gloss": "=really()"}
    assert client.post("/api/decisions", json=decision).json["pattern"] == "in fact"
    assert ask("in fact")["chunks"][0]["verdict"] == "accepted"
    exported = client.get("/api/chunks/export?word=fact&format=csv").data.decode("utf-8-sig")
    assert (
        next(row for row in csv.DictReader(io.StringIO(exported)) if row["verdict"])["gloss"] == "'=really()"
    )
    assert "=really()" in [
        row["gloss"] for row in client.get("/api/chunks/export?word=fact&format=json").json
    ]
    client.post("/api/decisions", json={"chunk": "in fact"})
    assert client.get("/api/decisions").json == {"decisions": []}


@pytest.mark.parametrize(
    ("options", "code"),
    [
        ({"word": " ?"}, "empty-word"),
        ({"word": "事実"}, "not-english"),
        ({"word": "a " * 40}, "phrase-too-long"),
        ({"word": "a" * 2000}, "invalid-request"),
        ({"word": "from _ to _ time"}, "too-many-slots"),
        ({"word": "fact", "pos": "thing"}, "invalid-request"),
        ({"word": "fact", "min_mi": "nan"}, "invalid-request"),
        ({"word": "fact", "corpus": "../x"}, "no-corpus"),
        (
            {"word": "the", "corpus": "starter", "mode": "paper", "min_frequency": 1, "min_spread": 1},
            "too-many-chunks",
        ),
    ],
)
def test_what_cannot_be_answered_says_why(ask, options, code):
    assert ask(**options)["error"]["code"] == code
