import numpy as np
import pytest

from lexserver.learner import knowledge
from lexserver.learner.identity import create_learner
from lexserver.learner.idle import IdleRefit
from lexserver.learner.model import sigmoid
from lexserver.learner.refit import refit
from lexserver.learner.states import prior


@pytest.fixture
def classroom(database):
    """Learners who all know "obsequious", and of whom only the weak claim "meadow"."""
    random, words = np.random.default_rng(0), prior("en").language.vocabulary()[2000:12000:100]
    ease = prior("en").describe(words, None)[0] + random.normal(0, 1.5, len(words))
    for ability in np.linspace(-3, 3, 24):
        known = (random.random(len(words)) < sigmoid(ease + ability)).tolist()
        answers = [*zip(words, known, strict=True), ("obsequious", True), ("meadow", bool(ability < 0))]
        learner = create_learner(database)[0]
        knowledge.record_answers(database, learner, "en", answers)
    knowledge.record_answers(database, learner, "en", [("my private phrase", True)])


def predict(client, item):
    return client.post("/api/predictions", json={"language": "en", "items": [item]}).json["p_known"][0]


def test_a_running_server_picks_up_a_refit(classroom, client, cli):
    assert predict(client, "obsequious") < 0.5
    assert "adopted" in cli("refit").output
    assert predict(client, "obsequious") > 0.6
    assert client.get("/api/noisy-items").json["items"][0]["item"] == "meadow"
    assert "too few new answers" in cli("refit").output


def test_one_learners_items_stay_out_of_the_shared_model(classroom, database):
    refit(database)
    with database.read() as connection:
        stored = connection.exec_driver_sql("SELECT CAST(fitted AS TEXT) FROM shared_models").scalar_one()
    assert "obsequious" in stored
    assert "private" not in stored


def test_a_fit_that_predicts_worse_is_refused(database):
    """Two learners who disagree on every word teach each word the wrong lesson."""
    words = prior("en").language.vocabulary()[5000:5400]
    for parity in (0, 1):
        answers = [(word, place % 2 == parity) for place, word in enumerate(words)]
        knowledge.record_answers(database, create_learner(database)[0], "en", answers)
    before = knowledge.predict(database, None, "en", words)
    assert not refit(database)[0].adopted
    assert knowledge.predict(database, None, "en", words) == before


def test_the_server_refits_once_when_idle(classroom, database, client):
    assert not IdleRefit(database).refit_if_due()
    idle = IdleRefit(database, idle_seconds=0)
    assert [idle.refit_if_due(), idle.refit_if_due()] == [True, False]
    assert predict(client, "obsequious") > 0.6


def test_an_empty_log_changes_nothing(cli):
    assert "unchanged" in cli("refit").output
