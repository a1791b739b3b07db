"""Every row of data/grammar/ against its own example and counter-example."""

from collections import Counter

import pytest

from lexserver.grammar.matching import find_patterns
from lexserver.grammar.patterns import LEVELS, patterns
from lexserver.text.japanese.tokeniser import tokenise


def found_in(text):
    return {use.pattern for use in find_patterns(tokenise(text))}


def rows(level):
    return [pattern for pattern in patterns() if pattern.level == level]


@pytest.mark.parametrize("level", LEVELS)
def test_each_pattern_is_found_in_its_example(level):
    assert len(rows(level)) >= 80
    assert [row.name for row in rows(level) if row not in found_in(row.example)] == []


@pytest.mark.parametrize("level", LEVELS)
def test_no_pattern_is_found_in_its_counter_example(level):
    assert [row.name for row in rows(level) if row in found_in(row.counter_example)] == []


def test_rows_have_their_own_names_and_an_explanation():
    assert [name for name, count in Counter(row.name for row in patterns()).items() if count > 1] == []
    assert all(row.explanation.endswith((".", '"')) for row in patterns())


def test_the_easiest_examples_hold_nothing_hard():
    hard = {
        (row.example, found.name)
        for row in rows("N5") + rows("N4")
        for found in found_in(row.example)
        if found.level in ("N1", "N2")
    }
    assert hard == set()
