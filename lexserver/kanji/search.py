"""The searches that the page, the API and the command line share. Each answer is ready to be JSON."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from lexserver.arrays import Array
from lexserver.errors import UserError
from lexserver.kanji import learning
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.difference import difference
from lexserver.kanji.drawing import Strokes, recognise
from lexserver.kanji.graph import SCREEN, best, look_alikes, similarity
from lexserver.kanji.queries import place, split_parts, understand
from lexserver.kanji.shapes import shapes
from lexserver.store import Database

Json = dict[str, Any]

CONFUSABLE_SHOWN = 6
PARTS_SUGGESTED = 14
_SUGGESTED_FROM = 60
_PART_LIKELIHOOD = 0.05  # holding a clue counts as much as being about its fifth look-alike
_WHOLE_KANJI_BONUS = 300  # 日 and 月 are all of 明
_RING_ENDS = (3, 9)  # of every fifteen: three, six and six


@dataclass(frozen=True)
class View:
    """Which results to give."""

    count: int = SCREEN
    parts: list[str] = field(default_factory=list)
    min_strokes: int | None = None
    max_strokes: int | None = None
    glyphs: bool = False  # add what the page draws with


def similar(database: Database, learner: int | None, typed: str, view: View, metric: str = "shape") -> Json:
    clues = understand(typed)
    centre = clues.like[0]
    view = replace(view, parts=list((Counter(clues.parts) | Counter(split_parts(view.parts))).elements()))
    if len(clues.like) > 1:
        scores = _combine(clues.like, metric)
    elif metric == "shape":
        with database.read() as connection:
            scores = learning.values(connection, centre, learner)
    else:
        scores = similarity(centre, metric)
    answer = {
        "query": centre,
        "meaning": dictionary().gloss(centre),
        "kind": clues.kind,
        "like": clues.like,
        "choices": [_brief(kanji) for kanji in clues.choices],
        "note": clues.note,
        **_rings(np.where(_allowed(view), scores, -np.inf), view),
    }
    if view.glyphs:
        answer["glyphs"] |= _glyphs(clues.like + clues.choices)
        for neighbour in answer["neighbours"]:
            found = [difference(each, neighbour["kanji"]) for each in clues.like]
            neighbour["lacks"] = found[0].lacks
            neighbour["differs"] = sorted(set.intersection(*(set(each.differs) for each in found)))
    return answer


def drawn(strokes: Strokes, view: View) -> Json:
    view = replace(view, parts=split_parts(view.parts))
    return _rings(recognise(strokes, _allowed(view)), view)


def entry(typed: str) -> Json:
    kanji = place(typed)
    paths = shapes().paths(kanji)
    confusable = [each for each, _ in look_alikes(kanji, CONFUSABLE_SHOWN)]
    return {
        "kanji": kanji,
        **dictionary().facts(kanji),
        "stroke_count": len(paths),
        "components": [
            _brief(part.name, part.original) | {"strokes": part.strokes}
            for part in shapes().components(kanji)
            if part.depth == 1 or (part.depth == 2 and len(part.strokes) > 1)
        ],
        "confusable": [_brief(each) | difference(kanji, each)._asdict() for each in confusable],
        "glyphs": _glyphs([kanji, *confusable]),
    }


def record(database: Database, learner: int, path: Sequence[str], *, votes: bool = True) -> Json:
    """Learn from a walk that ended at the kanji that the learner wanted."""
    walk = [place(step) for step in path]
    if strays := [step for step in walk[1:] if not shapes().is_candidate(step)]:
        raise UserError("not-a-kanji", f"A walk may start from {strays[0]}, but each later step is a kanji.")
    updated = learning.learn(database, learner, walk, votes=votes)
    return {"updated": [{"source": source, "target": target} for source, target in updated]}


def _combine(clues: list[str], metric: str) -> Array:
    """The kanji that every clue points to, whether it was meant as a look-alike or as a part."""
    counts = shapes().stroke_counts
    # 木 木 asks for two of them.
    holds = np.array([shapes().copies(clue) > clues[:at].count(clue) for at, clue in enumerate(clues)])
    alike = np.array([np.maximum(similarity(clue, metric), 0) for clue in clues], float)
    alike[[clue in clues[:at] for at, clue in enumerate(clues)]] = 0
    alike /= alike.sum(axis=1, keepdims=True) + 1e-12
    # Each look-alike score brings the frequency prior with it, and once is enough.
    familiarity = np.exp(0.5 * (dictionary().zipf - 5))
    likelihood = familiarity * np.where(holds, _PART_LIKELIHOOD, alike / familiarity).prod(axis=0)
    covered = sum(counts[shapes().index[clue]] for clue in clues) / counts[: len(likelihood)]
    likelihood *= _WHOLE_KANJI_BONUS ** (holds.all(axis=0) * np.minimum(covered, 1 / covered) ** 2)
    return np.where(likelihood > 0, likelihood / (likelihood.sum() or 1), -np.inf)


def _allowed(view: View) -> Array:
    counts = shapes().stroke_counts[: len(shapes().kanji)]
    fewest, most = view.min_strokes or 0, view.max_strokes or np.inf
    if fewest > most:
        raise UserError("empty-range", f"No kanji has from {fewest} to {most} strokes. Swap the two numbers.")
    allowed = (counts >= fewest) & (counts <= most)
    for part, wanted in Counter(view.parts).items():
        copies = shapes().copies(part)
        allowed &= (copies if copies.any() else shapes().copies(place(part))) >= wanted
    return allowed


def _rings(scores: Array, view: View) -> Json:
    size = max(view.count, SCREEN)
    neighbours = [
        _brief(shapes().kanji[number])
        | {
            "score": float(f"{scores[number]:.4g}"),
            "ring": 1 + sum(rank * SCREEN >= end * size for end in _RING_ENDS),
        }
        for rank, number in enumerate(best(scores, view.count))
    ]
    answer: Json = {"parts": view.parts, "neighbours": neighbours, "total": int(np.isfinite(scores).sum())}
    if view.glyphs:
        answer["suggested_parts"] = _telling_parts(scores, view.parts)
        answer["glyphs"] = _glyphs(
            [each["kanji"] for each in neighbours] + view.parts + answer["suggested_parts"]
        )
    return answer


def _telling_parts(scores: Array, chosen: list[str]) -> list[str]:
    """Parts to narrow by, for someone who cannot type them: the commonest among the leading results."""
    found: Counter[str] = Counter()
    for number in best(scores, _SUGGESTED_FROM):
        parts = shapes().components(shapes().kanji[number])
        found.update(
            dict.fromkeys((part.name for part in parts if part.depth == 1 and len(part.strokes) > 1), 1)
        )
    return [part for part, _ in found.most_common() if part not in chosen][:PARTS_SUGGESTED]


def _brief(kanji: str, original: str = "") -> Json:
    return {"kanji": kanji, "meaning": dictionary().gloss(original) or dictionary().gloss(kanji)}


def _glyphs(characters: list[str]) -> dict[str, list[str]]:
    return {each: shapes().paths(each) for each in characters if each in shapes().index}
