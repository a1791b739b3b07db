import json

import networkx as nx

from lexserver.kanji.learning import learn
from lexserver.learner.identity import create_learner


def test_a_table_for_people(cli):
    assert cli("kanji", "働").stdout.splitlines()[2].startswith("動")
    assert "はたら.く" in cli("kanji", "--entry", "働").stdout


def test_json_is_the_apis_answer(cli, ask):
    printed = cli(
        "kanji", "待", "--part", "言", "--max-strokes", 13, "-k", 5, "--metric", "stroke-edit", "--json"
    )
    assert json.loads(printed.stdout) == ask("待", part="言", max_strokes=13, k=5, metric="stroke-edit")


def test_bad_input_says_what_to_do(cli):
    for arguments, advice in [([], "lexserver kanji 働"), ([""], "Type a kanji"), (["한글"], "not Japanese")]:
        result = cli("kanji", *arguments)
        assert result.exit_code != 0
        assert advice in result.stderr


def test_exports_hold_what_learners_agree_on(cli, database):
    for _ in range(8):
        learn(database, create_learner(database)[0], "働猫")
    graph = nx.parse_graphml(cli("kanji", "--export", "graphml", "-k", 2).stdout)
    assert set(graph["働"]) == {"動", "猫"}
    assert graph["働"]["猫"]["score"] > 0.5 > graph["働"]["猫"]["similarity"]
    header, *rows = (
        line.split("\t") for line in cli("kanji", "--export", "tsv", "-k", 2).stdout.splitlines()
    )
    assert header == ["source", "target", "rank", "score", "similarity"]
    assert {(source, target) for source, target, *_ in rows} == set(graph.edges)
