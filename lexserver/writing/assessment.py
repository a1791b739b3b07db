"""One composition's level, the evidence for it, and what to do next."""

import math
from bisect import bisect
from collections import Counter
from itertools import pairwise
from typing import Any, NamedTuple

from lexserver.grammar.matching import shown
from lexserver.grammar.patterns import LEVELS
from lexserver.writing import style
from lexserver.writing.advice import changes
from lexserver.writing.composition import Composition, analyse
from lexserver.writing.features import Features, difficulty, grammar, measure, origin, vocabulary, word_level
from lexserver.writing.refusals import REASONS, refusal
from lexserver.writing.scale import scale

_HARDEST_SHOWN = 8
_ORIGINS = {"和": "native", "漢": "sino-japanese", "外": "loan"}


class Estimate(NamedTuple):
    score: float | None = None
    level: str | None = None
    reason_code: str | None = None
    reason: str | None = None


def estimate(composition: Composition) -> Estimate:
    return _measured(composition)[0]


def _measured(composition: Composition) -> tuple[Estimate, Features | None]:
    if code := refusal(composition):
        return Estimate(reason_code=code, reason=REASONS[code]), None
    features = measure(composition.counted)
    score = scale().score(features)
    return Estimate(score, scale().level(score)), features


def assess(text: str) -> dict[str, Any]:
    """As `POST /api/writing` answers."""
    composition = analyse(text)
    found, features = _measured(composition)
    notes = [] if found.reason_code in ("not-japanese", "scrambled") else style.notes(composition)
    answer = {
        **found._asdict(),
        "range": None,
        "evidence": None,
        "changes": [],
        "grammar": [{**shown(use), "basic": use.pattern.basic} for use in composition.uses],
        "notes": [note.shown() for note in notes],
        "not_counted": [
            {"why": one.fault, "span": list(one.span)} for one in composition.sentences if one.fault
        ],
    }
    if features and found.score is not None and found.level is not None:
        answer["range"] = _range(found.score, composition)
        answer["evidence"] = _evidence(composition, features)
        answer["changes"] = [note.shown() for note in changes(composition, features, found.level, notes)]
    return answer


def _range(score: float, composition: Composition) -> dict[str, Any]:
    margin = scale().margin(sum(len(sentence.words) for sentence in composition.counted))
    ends = max(round(score - margin), 0), min(round(score + margin), 100)
    return {"scores": list(ends), "levels": [scale().level(end) for end in ends]}


def _evidence(composition: Composition, features: Features) -> dict[str, Any]:
    sentences = composition.counted
    words = vocabulary(sentences)
    word_levels = Counter(map(word_level, words))
    pattern_levels = Counter(pattern.level for pattern in {use.pattern for use in grammar(sentences)})
    origins = Counter(map(origin, words))
    hardest = {word.lemma: word_level(word) for word in sorted(words, key=difficulty, reverse=True)}
    harder = sum(use.pattern.level != LEVELS[0] for use in grammar(sentences))
    length = sum(len(sentence.words) for sentence in sentences)
    summaries = {
        "vocabulary": f"{1 - word_levels['N5'] / max(len(words), 1):.0%} of words are above N5",
        "origin": f"{features.origin:.0%} of words are Sino-Japanese",
        "grammar": f"{100 * harder / length:.0f} patterns above N5 in 100 words",
        "sentences": f"{math.exp(features.sentences):.0f} words in a sentence",
    }
    return {
        "features": [
            {"name": name, "value": round(value, 3), "summary": summaries[name], "like": _like(name, value)}
            for name, value in features._asdict().items()
        ],
        "sentences": len(sentences),
        "words": length,
        "word_levels": {level: word_levels[level] for level in LEVELS},
        "pattern_levels": {level: pattern_levels[level] for level in LEVELS},
        "origins": {name: origins[code] for code, name in _ORIGINS.items()},
        "hardest_words": [
            {"word": word, "level": level} for word, level in list(hardest.items())[:_HARDEST_SHOWN]
        ],
    }


def _like(name: str, value: float) -> str:
    """The level whose passages are most like this in one feature."""
    usual = sorted(getattr(features, name) for features in scale().typical)
    return LEVELS[bisect([(low + high) / 2 for low, high in pairwise(usual)], value)]
