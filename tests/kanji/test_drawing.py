import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.kanji import search
from lexserver.kanji.shapes import shapes

# 本, in straight lines.
BOOK = [
    [[10, 30], [90, 28]],
    [[50, 5], [51, 98]],
    [[48, 32], [8, 78]],
    [[53, 32], [94, 76]],
    [[33, 76], [68, 75]],
]


def guesses(strokes, **view):
    return [each["kanji"] for each in search.drawn(strokes, search.View(**view))["neighbours"]]


def test_a_drawing_lands_in_rings(client):
    neighbours = client.post("/api/kanji/drawing", json={"strokes": BOOK}).json["neighbours"]
    assert (len(neighbours), neighbours[0]["kanji"], neighbours[-1]["ring"]) == (15, "本", 3)


@given(
    st.permutations(BOOK),
    st.sampled_from([1e-6, 1, 1e300]),
    st.integers(-1000, 1000),
    st.sampled_from([1, -1]),
)
def test_order_direction_scale_and_place_do_not_matter(strokes, scale, shift, direction):
    assert guesses((np.array(strokes, float)[:, ::direction] + shift) * scale)[0] == "本"


@pytest.mark.parametrize("kanji", "働鬱猫語飛")
def test_a_shaky_drawing_with_a_stroke_missing_is_found(kanji):
    chance = np.random.default_rng(0)
    strokes = chance.permutation(shapes().figure(shapes().index[kanji])[:, ::5])[1:]
    assert kanji in guesses(strokes + chance.normal(0, 0.04, strokes.shape))[:3]


def test_one_flat_line_and_a_tap():
    assert guesses([[[0, 5], [100, 5]]])[0] == "一"
    assert "犬" in guesses(
        [[[10, 38], [90, 36]], [[50, 5], [45, 55], [10, 95]], [[50, 42], [92, 95]], [[75, 15]]]
    )


def test_a_drawing_can_be_narrowed():
    assert guesses(BOOK, parts=["亻"])[0] in "体休"
    assert guesses(BOOK, min_strokes=90) == []


@pytest.mark.parametrize(
    ("strokes", "code"),
    [
        ([], "empty-drawing"),
        ([[]], "empty-drawing"),
        ([[[3, 3], [3, 3]]], "empty-drawing"),
        ([[[1, 2, 3]]], "invalid-request"),
        ([[[float("nan"), 2], [1, 1]]], "invalid-request"),
        (BOOK * 13, "drawing-too-large"),
    ],
)
def test_unusable_drawings_are_explained(client, strokes, code):
    assert client.post("/api/kanji/drawing", json={"strokes": strokes}).json["error"]["code"] == code
