import io
import json
from concurrent.futures import ThreadPoolExecutor
from statistics import fmean
from zipfile import ZipFile

import pytest

from lexserver.learner import knowledge
from lexserver.learner.identity import create_learner
from lexserver.practice import sittings
from lexserver.practice.syllabus import syllabus


def predict(client, items):
    return client.post("/api/predictions", json={"language": "ja", "items": items}).json["p_known"]


def exported(client):
    return json.loads(ZipFile(io.BytesIO(client.get("/api/me/export").data)).read("learner.json"))


@pytest.mark.parametrize("level", ["N5", "N4", "N3", "N2", "N1"])
def test_each_level_fills_the_longest_test(start, key, level):
    questions = key(start(level, 50)["id"])
    assert len({question.text for question in questions}) == 50
    assert {question.type for question in questions} == {"reading", "form", "meaning"}


@pytest.mark.parametrize(
    "body", [{"level": "N6"}, {"level": "N5", "length": 9}, {"level": "N5", "length": 51}, {}]
)
def test_bad_settings_are_refused(client, body):
    assert client.post("/api/tests", json=body).json["error"]["code"] == "invalid-request"


def test_answers_do_not_leave_the_server_beforehand(client, start):
    test = start()
    assert client.get(f"/api/tests/{test['id']}").json == test
    assert set(test) == {"id", "level", "control", "finished", "choices", "questions"}
    assert set(test["questions"][0]) == {"type", "subject", "item", "prompt", "hint", "options"}
    assert set(exported(client)["tests"][0]) == {"id", "level", "control", "choices", "started", "finished"}
    assert client.put(f"/api/tests/{test['id']}/choices/0", json={"choice": 1}).json == {"done": True}


def test_choices_are_kept_until_the_test_is_marked(client, start):
    address = f"/api/tests/{start()['id']}"
    client.put(f"{address}/choices/3", json={"choice": 5})
    assert client.get(address).json["choices"][2:5] == [None, 5, None]
    assert client.get("/api/practice").json["unfinished"][0]["answered"] == 1
    assert client.put(f"{address}/choices/10", json={"choice": 0}).status_code == 404
    client.post(f"{address}/answers", json={"choices": [0] * 10})
    assert client.put(f"{address}/choices/3", json={"choice": 1}).json["error"]["code"] == "test-finished"
    assert client.delete(address).status_code == 409


@pytest.mark.parametrize("choices", [[0] * 9, [0] * 11, [6] * 10, [-1] * 10, [True] * 10, ["a"] * 10])
def test_bad_choices_leave_the_test_open(client, start, choices):
    address = f"/api/tests/{start()['id']}"
    assert client.post(f"{address}/answers", json={"choices": choices}).status_code == 400
    assert client.get(address).json["finished"] is None


def test_submitting_many_times_at_once_counts_once(app, client, start):
    address = f"/api/tests/{start()['id']}/answers"
    with ThreadPoolExecutor(6) as pool:
        answers = list(
            pool.map(lambda at: app.test_client().post(address, json={"choices": [at] * 10}).json, range(6))
        )
    assert all(answer == answers[0] for answer in answers)
    record = exported(client)
    assert len(record["test_answers"]) == len(record["knowledge"]["answers"]) == 10
    assert len(record["cards"]) == 10 - answers[0]["score"]


def test_nobody_else_can_see_or_answer_a_test(app, client, start):
    address = f"/api/tests/{start()['id']}"
    other, stranger = app.test_client(), app.test_client()
    other.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {client.post('/api/learners', json={}).json['token']}"
    stranger.environ_base["REMOTE_ADDR"] = "192.0.2.7"
    for caller in (other, stranger):
        tries = [
            caller.get(address),
            caller.put(f"{address}/choices/0", json={"choice": 0}),
            caller.post(f"{address}/answers", json={"choices": [0] * 10}),
            caller.delete(address),
        ]
        assert {answer.json["error"]["code"] for answer in tries} == {"no-such-test"}
        assert caller.get("/api/practice").json["unfinished"] == []
    assert client.get(address).json["choices"] == [None] * 10


def test_a_skipped_question_is_wrong_but_confuses_nothing(client, start):
    marked = client.post(f"/api/tests/{start()['id']}/answers", json={"choices": [None] * 10}).json
    assert (marked["score"], client.get("/api/review").json["due"]) == (0, 10)
    assert client.get("/api/practice").json["confusions"] == []


def test_only_adaptive_tests_teach_confusions(client, sit):
    sit(30, length=30, control=True)
    assert client.get("/api/practice").json["confusions"] == []
    marked = sit(30, length=30)
    usual = client.get("/api/practice").json["confusions"]
    assert usual and all(any(one["kanji"] in result["text"] for result in marked["results"]) for one in usual)


def test_the_dashboard_counts_items_by_their_last_answer(client, sit):
    marked = [sit(mistakes, length=50) for mistakes in (40, 5, 15)]
    latest = {
        (question["subject"], result["text"]): result["correct"]
        for test in marked
        for question, result in zip(test["questions"], test["results"], strict=True)
    }
    dashboard = client.get("/api/practice").json
    assert (dashboard["last"], dashboard["average"]) == (0.7, 0.6)
    for subject in ("word", "kanji"):
        marks = [correct for (kind, _), correct in latest.items() if kind == subject]
        assert dashboard["tests"][-1][subject] == {"seen": len(marks), "right": sum(marks)}


def test_answers_feed_the_learner_model(client, sit):
    before = predict(client, ["憂鬱"])
    marked = sit(0, level="N1", length=30)
    assert predict(client, ["憂鬱"]) > before
    assert max(predict(client, [result["text"] for result in marked["results"]])) < 1


def test_stronger_learners_are_asked_harder_items(database):
    def ease_of_items(knows):
        learner = create_learner(database)[0]
        knowledge.record_answers(
            database,
            learner,
            "ja",
            [(row[1], knows(at)) for at, row in enumerate(syllabus().listed("N2")[:60])],
        )
        questions = [
            one
            for seed in range(4)
            for one in sittings.start(database, learner, "N1", 30, seed=seed)["questions"]
        ]
        return fmean(
            knowledge.predict(
                database, None, "ja", [one["item"] for one in questions if one["type"] != "form"]
            )
        )

    assert ease_of_items(lambda at: at % 10 > 0) < ease_of_items(lambda at: at % 4 == 0) - 0.05


def test_deleting_a_learner_takes_their_practice(client, sit):
    sit(10)
    client.delete("/api/me")
    assert not any(exported(client)[table] for table in ("tests", "test_answers", "confusions", "cards"))
