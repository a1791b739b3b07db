import Levenshtein
import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from kanji_lists import JOYO

from lexserver.kanji.difference import difference
from lexserver.kanji.export import network
from lexserver.kanji.graph import best, look_alikes, similarity
from lexserver.kanji.shapes import shapes
from lexserver_indexers.kanji_vg import trace

numbers = st.integers(0, 6000)


def test_fifteen_neighbours_come_best_first_in_three_rings(ask):
    answer = ask("働")
    neighbours = answer["neighbours"]
    assert (answer["query"], neighbours[0]["kanji"]) == ("働", "動")
    assert [each["ring"] for each in neighbours] == [1] * 3 + [2] * 6 + [3] * 6
    scores = [each["score"] for each in neighbours]
    assert scores == sorted(scores, reverse=True)
    assert 0 < scores[-1] < scores[0] <= 1


@pytest.mark.parametrize(
    ("query", "target"), ["粗相", "未末", "待持", "間問", "土士", "己已", "烏鳥", "剥剝"]
)
def test_a_look_alike_is_on_the_first_screen(found, query, target):
    assert target in found(query)


@pytest.mark.parametrize("metric", ["shape", "stroke-edit", "stroke-edit-frequency"])
def test_more_results_extend_the_list_and_never_hold_the_query(found, metric):
    everything = found("間", metric=metric, k=10_000)
    assert everything.startswith(found("間", metric=metric))
    assert sorted(everything + "間") == shapes().kanji


def test_the_papers_prior_buries_shape_under_frequency(found):
    assert "動" in found("働", metric="stroke-edit", k=3)
    assert "日" in found("働", metric="stroke-edit-frequency")


@given(numbers, numbers)
def test_stroke_edit_is_normalised_levenshtein_distance(first, second):
    a, b = shapes().stroke_types[first], shapes().stroke_types[second]
    expected = -np.inf if first == second else 1 - Levenshtein.distance(a, b) / max(len(a), len(b))
    assert similarity(shapes().kanji[first], "stroke-edit")[second] == pytest.approx(expected, abs=1e-6)


@given(st.lists(st.sampled_from([-np.inf, 0, 0.25, 0.5, 1]), min_size=1), st.integers(1, 20))
def test_best_is_a_stable_sort_without_the_excluded(scores, count):
    ranked = sorted((at for at, score in enumerate(scores) if score > -np.inf), key=lambda at: -scores[at])
    assert best(np.array(scores), count).tolist() == ranked[:count]


def test_every_kanji_is_within_three_steps_of_a_joyo_kanji():
    graph = network()
    assert len(nx.multi_source_dijkstra_path_length(graph, JOYO & set(graph), cutoff=3)) == len(graph) > 6400


def test_other_features_can_ask_for_look_alikes():
    assert [kanji for kanji, _ in look_alikes("働", 1)] == ["動"]
    assert look_alikes("한") == []


@pytest.mark.parametrize(
    ("centre", "neighbour", "lacks", "differs"),
    [
        ("働", "動", [0, 1], []),  # 動 has moved, but is the same
        ("動", "働", [], [0, 1]),
        ("大", "犬", [], [3]),
        ("待", "時", [0, 1, 2], [0, 1, 2, 3]),
    ],
)
def test_differing_strokes(centre, neighbour, lacks, differs):
    assert difference(centre, neighbour) == (lacks, differs)


@pytest.mark.parametrize(("centre", "neighbour"), ["土士", "未末", "日曰", "己已"])
def test_twins_differ_in_some_strokes_but_not_all(centre, neighbour):
    assert 0 < len(difference(centre, neighbour).differs) < len(shapes().paths(neighbour))


def test_relative_and_smooth_curves_trace_as_absolute_ones_do():
    absolute = trace("M10,10C10,20 20,20 20,10C20,0 30,0 30,10")
    assert np.allclose(trace("m10,10c0,10,10,10,10,0s10-10,10,0"), absolute)
    assert absolute[[0, -1]].tolist() == [[10, 10], [30, 10]]
