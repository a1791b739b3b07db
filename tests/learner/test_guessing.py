import numpy as np
import pytest

from lexserver.learner import knowledge, model
from lexserver.learner.identity import create_learner
from lexserver.learner.model import GUESS, TEST, Answer, Learner
from lexserver.learner.refit import refit
from lexserver.learner.states import prior

HARD = "憂鬱"


def sample(count):
    return prior("ja").language.vocabulary()[1000 :: 19_000 // count][:count]


def after(source, words, marks):
    return Learner(prior("ja")).after(
        [Answer(word, bool(mark), source, 0) for word, mark in zip(words, marks, strict=True)]
    )


def test_a_right_choice_is_weaker_evidence_than_saying_so():
    unasked, tested, said = Learner(prior("ja")), after(TEST, [HARD], [True]), after("said", [HARD], [True])
    assert unasked.predict([HARD]) < tested.predict([HARD]) < [0.9] < said.predict([HARD])
    assert 0 < tested.belief.mean[0] < said.belief.mean[0]
    assert 0 < after(TEST, [HARD], [False]).predict([HARD])[0] < unasked.predict([HARD])[0]


@pytest.mark.parametrize("ability", [-2, 0, 2])
def test_lucky_guesses_do_not_inflate_ability(ability):
    random, words = np.random.default_rng(0), sample(2000)
    chances = model.sigmoid(prior("ja").describe(words, None)[0] + ability)
    marks = random.random(len(words)) < GUESS + (1 - GUESS) * chances
    tested = after(TEST, words, marks)
    assert tested.belief.chances(*tested.shared.describe(words, None)).mean() == pytest.approx(
        chances.mean(), abs=0.03
    )


def test_the_slope_of_the_loss_is_what_the_fits_use():
    logits, right, guesses = (
        np.array([-3.0, 0.5, 2, -1]),
        np.array([1.0, 1, 0, 1]),
        np.array([GUESS, GUESS, GUESS, 0]),
    )
    measured = (
        model.answer_loss(logits + 1e-6, right, guesses) - model.answer_loss(logits, right, guesses)
    ) / 1e-6
    chances = model.sigmoid(logits)
    assert measured == pytest.approx(chances - right * model.credit(chances, guesses), abs=1e-4)


def test_a_test_overrides_what_was_said_only_by_contradicting_it(database):
    learner = create_learner(database)[0]
    knowledge.record_answers(database, learner, "ja", [(HARD, True), ("猫", True)])
    with database.write() as connection:
        knowledge.record_test(connection, learner, "ja", [(HARD, True), ("猫", False)])
    hard, cat = knowledge.predict(database, learner, "ja", [HARD, "猫"])
    assert cat < hard == 1


def test_a_refit_learns_difficulty_from_tests_alone(database):
    random, words = np.random.default_rng(0), sample(80)
    ease = prior("ja").describe(words, None)[0] + 1 + random.normal(0, 2, len(words))
    for ability in np.linspace(-2, 2, 20):
        marks = random.random(len(words)) < GUESS + (1 - GUESS) * model.sigmoid(ease + ability)
        learner = create_learner(database)[0]
        with database.write() as connection:
            knowledge.record_test(connection, learner, "ja", list(zip(words, marks.tolist(), strict=True)))
    assert refit(database)[0].adopted
    assert np.corrcoef(knowledge.predict(database, None, "ja", words), ease)[0, 1] > 0.8
