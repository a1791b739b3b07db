from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.practice.confusions import Confusions
from lexserver.practice.margin import MARGIN, normalised, piece_factors, with_margin

weights = st.floats(1e-6, 1)
choices = st.integers(0, 4)


def distribution(keys):
    return st.fixed_dictionaries(dict.fromkeys(keys, weights)).map(normalised)


def updated(model, factors):
    return normalised({piece: chance * factors.get(piece, 1) for piece, chance in model.items()})


@given(distribution("abcde"), choices)
def test_the_chosen_distractor_leads_by_the_margin(chances, chosen):
    after = with_margin(list(chances.values()), chosen)
    assert sum(after) == pytest.approx(1)
    assert all(0 < chance < 1 for chance in after)
    assert after[chosen] >= max(after[:chosen] + after[chosen + 1 :]) + MARGIN - 1e-9


def test_it_stays_a_distribution_where_the_papers_equation_exceeds_one():
    after = with_margin([0.9, 0.04, 0.03, 0.02, 0.01], 4)
    assert after[4] == pytest.approx(after[0] + MARGIN)
    assert after[1] / after[2] == pytest.approx(4 / 3)


def test_a_margin_that_holds_already_changes_nothing():
    assert with_margin([0.5, 0.2, 0.1, 0.1, 0.1], 0) == [0.5, 0.2, 0.1, 0.1, 0.1]


@given(distribution("Rabcdefg"), choices)
def test_a_lone_kanji_takes_the_whole_change(model, chosen):
    [factors] = piece_factors([model], "R", "abcde", chosen)
    after = updated(model, factors)
    shown = normalised({piece: after[piece] for piece in "abcde"})
    assert shown.pop("abcde"[chosen]) >= max(shown.values()) + MARGIN - 1e-3
    assert after["f"] / after["g"] == pytest.approx(model["f"] / model["g"])


@given(distribution("Rab"), distribution("Scd"), choices)
def test_a_words_change_goes_to_the_kanji_that_were_wrong(first, second, chosen):
    distractors = list(product("Ra", "Scd"))[1:]
    factors = piece_factors([first, second], "RS", distractors, chosen)
    for changes, right, piece in zip(factors, "RS", distractors[chosen], strict=True):
        assert right not in changes
        assert all(change >= 1 if one == piece else change <= 1 + 1e-9 for one, change in changes.items())


@given(st.lists(choices, max_size=300))
def test_any_run_of_mistakes_leaves_a_proper_distribution(item, mistakes):
    confusions, wrong = Confusions(), item("日", "kanji").slots["form"][0].wrong[:5]
    for chosen in mistakes:
        confusions.learn("form", ["日"], ["日"], wrong, chosen)
    chances = confusions.distribution("form", "日")
    assert sum(chances.values()) == pytest.approx(1)
    assert min(chances.values()) > 0
    assert not mistakes or max(wrong, key=chances.get) == wrong[mistakes[-1]]
