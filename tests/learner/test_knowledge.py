import time

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.learner import knowledge
from lexserver.learner.model import YEAR, Answer, Learner
from lexserver.learner.states import prior

PROBES = ["reluctant", "meadow", "give up"]


def words():
    return prior("en").language.vocabulary()


@pytest.mark.parametrize(
    ("language", "easiest_first"),
    [
        ("en", ["water", "reluctant", "obsequious"]),
        ("en", ["give up", "kick the bucket"]),
        ("en", ["big house", "dilapidated house"]),
        ("ja", ["食べた", "経済", "憂鬱"]),
        ("es", ["casa", "albañil"]),
        ("de", ["Haus", "Zwietracht"]),
    ],
)
def test_the_prior_ranks_items_for_a_visitor(database, language, easiest_first):
    assert all(np.diff(knowledge.predict(database, None, language, easiest_first)) < 0)


def test_an_idiom_is_harder_than_its_words(me):
    [plain], [idiom] = (
        knowledge.predict(*me, ["eat the moon"], kinds) for kinds in ({}, {"eat the moon": "idiom"})
    )
    assert idiom < plain


@given(st.sampled_from(["en", "ja", "es"]), st.lists(st.text(max_size=30), max_size=5))
def test_any_text_gets_a_probability(language, items):
    assert [0 < chance < 1 for chance in Learner(prior(language)).predict(items)] == [True] * len(items)


def test_an_answer_overrides_its_item_and_moves_the_others(me):
    before = knowledge.predict(*me, PROBES)
    knowledge.record_answers(*me, [("Water ", False)])
    assert knowledge.predict(*me, ["water"]) == [0]
    assert all(np.less(knowledge.predict(*me, PROBES), before))


def test_undo_restores_the_answer_before(me):
    knowledge.record_answers(*me, [("zebra", True)])
    before = knowledge.predict(*me, ["zebra", *PROBES])
    knowledge.record_answers(*me, [("zebra", False)], "click")
    knowledge.withdraw_answer(*me, "zebra")
    assert knowledge.predict(*me, ["zebra", *PROBES]) == pytest.approx(before, abs=1e-4)


def test_a_passed_word_counts_once_and_overrides_nothing(me):
    knowledge.record_answers(*me, [("zebra", False)], "click")
    knowledge.record_reading(*me, ["zebra", "meadow"])
    once = knowledge.predict(*me, ["zebra", "meadow"])
    knowledge.record_reading(*me, ["meadow"])
    assert knowledge.predict(*me, ["zebra", "meadow"]) == once
    assert once[0] == 0 < once[1] < 1
    assert [answer["item"] for answer in knowledge.answered(*me)] == ["zebra"]


def place(me, size):
    known, asked = set(words()[:size]), []
    while item := knowledge.next_placement_item(*me)["item"]:
        asked.append(item)
        knowledge.record_answers(*me, [(item, item in known)], "placement")
    return asked


@pytest.mark.parametrize("size", [400, 1500, 6000, 12000])
def test_placement_finds_the_size_of_a_vocabulary(me, size):
    before = knowledge.vocabulary_size(*me)
    assert len(set(place(me, size))) == 20
    after = knowledge.vocabulary_size(*me)
    assert knowledge.is_placed(*me)
    assert size / 1.8 < after["estimate"] < size * 1.8
    assert after["high"] - after["low"] < (before["high"] - before["low"]) / 2
    assert knowledge.progress(*me)[-1]["estimate"] == pytest.approx(after["estimate"], abs=2)


@pytest.mark.parametrize(("source", "known"), [("import", True), ("click", True), ("click", False)])
def test_one_sided_answers_do_not_overturn_placement(me, source, known):
    place(me, 6000)
    knowledge.record_answers(*me, [(word, known) for word in words()[3000:9000:100]], source)
    easy, hard = knowledge.predict(*me, ["garden", "obsequious"])
    assert easy > 0.5 > hard


def test_recent_answers_say_more_than_old_ones():
    def chance(knew_then):
        then = [Answer(word, knew_then, "said", time.time() - 2 * YEAR) for word in words()[5000:5030]]
        now = [Answer(word, not knew_then, "said", time.time()) for word in words()[5030:5060]]
        return Learner(prior("en")).after(then + now).predict(["reluctant"])

    assert chance(knew_then=False) > chance(knew_then=True)


@pytest.mark.parametrize(("first", "loanword"), [("ja", "escalator"), ("es", "legitimate")])
def test_a_first_language_makes_its_loanwords_easier(me, first, loanword):
    before = knowledge.predict(*me, [loanword, "thwart"])
    knowledge.set_first_language(*me[:2], first)
    after = knowledge.predict(*me, [loanword, "thwart"])
    assert after[0] > before[0]
    assert after[1] == pytest.approx(before[1])


def test_a_forgotten_learner_is_a_visitor_again(me):
    knowledge.record_answers(*me, [("meadow", False)])
    assert knowledge.export_learner(*me[:2])["answers"][0]["item"] == "meadow"
    knowledge.forget_learner(*me[:2])
    assert knowledge.predict(*me, PROBES) == knowledge.predict(me[0], None, "en", PROBES)
