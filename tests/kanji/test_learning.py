import pytest

from lexserver.app import create_app
from lexserver.kanji import learning
from lexserver.kanji.graph import similarity
from lexserver.kanji.shapes import shapes
from lexserver.learner.identity import LOCAL_LEARNER


@pytest.fixture
def new_learner(client):
    return lambda: {"Authorization": f"Bearer {client.post('/api/learners', json={}).json['token']}"}


@pytest.fixture
def walk(client):
    return lambda path, headers=None: client.post(
        "/api/kanji/searches", json={"path": list(path)}, headers=headers
    )


def value(database, source, target):
    with database.read() as connection:
        return learning.values(connection, source, LOCAL_LEARNER)[shapes().index[target]]


def prior(source, target):
    return similarity(source)[shapes().index[target]]


def test_a_walk_follows_the_update_equation(database):
    learning.learn(database, LOCAL_LEARNER, "待持特")
    last = 0.75 * prior("持", "特") + 0.25
    assert value(database, "持", "特") == pytest.approx(last)
    onward = max(last, similarity("持").max())
    assert value(database, "待", "持") == pytest.approx(0.75 * prior("待", "持") + 0.25 * 0.7 * onward)
    # The shortcut is the second update of 待, so its rate is 1 / 4.5.
    assert value(database, "待", "特") == pytest.approx((3.5 * prior("待", "特") + 1) / 4.5)
    assert value(database, "待", "侍") == prior("待", "侍")


def test_own_results_change_at_once_and_survive_a_restart(found, walk, new_learner):
    me = new_learner()
    assert "猫" not in found("働", me)
    walk("働動猫", me)
    assert "猫" in found("働", me, k=3)
    restarted = create_app().test_client().get("/api/kanji/similar?q=働&k=3", headers=me)
    assert "猫" in restarted.text
    assert "猫" not in found("働", me, metric="stroke-edit")


def test_one_insistent_learner_changes_nothing_for_others(ask, walk, new_learner):
    before, insistent = ask("働"), new_learner()
    for _ in range(30):
        walk("働猫", insistent)
    assert ask("働") == ask("働", new_learner()) == before


def test_a_visitor_who_drops_cookies_is_no_crowd(app, ask):
    before = ask("働")
    visitor = app.test_client(use_cookies=False)
    for _ in range(8):
        sent = visitor.post(
            "/api/kanji/searches", json={"path": ["働", "猫"]}, environ_base={"REMOTE_ADDR": "192.0.2.1"}
        )
        assert sent.status_code == 200
    assert ask("働") == before


def test_agreement_moves_the_shared_graph_and_keeps_the_other_look_alikes(found, walk, new_learner):
    before = found("働")
    for _ in range(8):
        walk("働動猫", new_learner())
    after = found("働", new_learner())
    assert "猫" in after[:2]
    assert after.replace("猫", "") == before[:14]


def test_what_was_learned_outlives_the_shape_scores(database, monkeypatch):
    learning.learn(database, LOCAL_LEARNER, "働猫")
    monkeypatch.setattr(learning, "similarity", lambda source: similarity(source, "stroke-edit"))
    rebuilt = similarity("働", "stroke-edit")[shapes().index["猫"]]
    assert value(database, "働", "猫") == pytest.approx(0.75 * rebuilt + 0.25)


@pytest.mark.parametrize(
    ("path", "edges"),
    [("働", []), ("働動働", []), ("働動重動勤", ["動勤", "働動", "働勤"]), ("ｶ力", ["カ力"])],
)
def test_only_the_edges_of_the_way_are_updated(walk, path, edges):
    assert [edge["source"] + edge["target"] for edge in walk(path).json["updated"]] == edges


@pytest.mark.parametrize("path", [[], ["働", "動物"], ["働", "動", "𪚥"], ["力", "カ"], ["働", "動"] * 51])
def test_a_bad_walk_teaches_nothing(ask, walk, path):
    before = ask("働")
    assert 400 <= walk(path).status_code < 500
    assert ask("働") == before
