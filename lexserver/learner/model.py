"""The shared-difficulty model (Ehara 2013, §4.3), with learner-specific slopes (§6).

    P(knows) = σ(ease(item) + traits(item, answer) · learner),  ease(item) = w · features(item) + offset(item)

Ease is the negative of difficulty, and a learner's first trait is their ability.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from lexserver import paths
from lexserver.arrays import Array
from lexserver.learner.features import Language
from lexserver.learner.features.loanwords import borrowed
from lexserver.tables import read_table

YEAR = 365.25 * 24 * 3600
PASSED = "passed"
TEST = "test"
GUESS = 1 / 6  # the chance of the right option, for someone who does not know
SLIP = 0.1  # the chance of a wrong one, for someone who does

_TRAITS = read_table(paths.DATA / "learner" / "traits.tsv")
TRAIT_MEANS, TRAIT_SPREADS = (np.array([float(row[key]) for row in _TRAITS]) for key in ("mean", "spread"))
VARIETY = np.diag(TRAIT_SPREADS**2)  # the covariance of traits among learners
TRAIT_NAMES = [row["trait"] for row in _TRAITS]
LOANWORD, GROWTH, LENIENCE = map(TRAIT_NAMES.index, ("loanword", "growth", "lenience"))

# How an answer came about. Only when asked or tested could the learner as easily have said the opposite.
ASKED, UNGLOSSED, DISMISSED, IMPORTED, TESTED = range(5)
# What one answer in each channel is worth, and what all of a learner's are worth together.
_EACH = np.array([1, 0.5, 0.5, 0.5, 1])
_TOGETHER = np.array([np.inf, 60, 2, 5, np.inf])


class Answer(NamedTuple):
    item: str
    knows: bool
    source: str
    time: float


def channel(source: str, knows: bool) -> int:
    if source == "click":
        return DISMISSED if knows else UNGLOSSED
    return {PASSED: UNGLOSSED, "import": IMPORTED, TEST: TESTED}.get(source, ASKED)


def evidence_weights(channels: Array, learners: Array | int = 0) -> Array:
    """Clicks and imports are one-sided, so however many there are, they cannot swamp what was asked."""
    groups = learners * len(_EACH) + channels
    return np.minimum(_EACH[channels], _TOGETHER[channels] / np.bincount(groups)[groups])


def sigmoid(logits: Array) -> Array:
    return 0.5 + 0.5 * np.tanh(logits / 2)


def log_loss(logits: Array, knows: Array) -> Array:
    return np.maximum(logits, 0) + np.log1p(np.exp(-np.abs(logits))) - knows * logits


def guess_rates(channels: Array) -> Array:
    return GUESS * (channels == TESTED)


def answer_loss(logits: Array, right: Array, guesses: Array) -> Array:
    """The log loss of answers that are right with probability guess + (1 − guess)·σ(logit)."""
    loss, lucky = log_loss(logits, right), (guesses > 0) & (right > 0)
    loss[lucky] = -np.log(guesses[lucky] + (1 - guesses[lucky]) * sigmoid(logits[lucky]))
    return loss


def credit(chances: Array, guesses: Array) -> Array:
    """The chance that a right answer was known and not guessed. The loss's slope is σ − right·credit."""
    return 1 - guesses * (1 - chances) / np.maximum(guesses + (1 - guesses) * chances, GUESS)


def item_traits(language: Language, features: Array, ease: Array) -> Array:
    """The columns on which learners differ, in the order of traits.tsv, short of those about an answer."""
    traits = np.zeros((len(ease), len(_TRAITS)))
    traits[:, 0] = 1
    traits[:, 1] = ease - 1
    for column, row in enumerate(_TRAITS):
        if row["trait"] in language.names:
            traits[:, column] = features[:, language.names.index(row["trait"])]
    return traits


def add_circumstances(traits: Array, channels: Array, ages: Array) -> None:
    """Fill in the traits that explain past answers. They are zero in a prediction, which is about now."""
    traits[:, GROWTH] = -ages / YEAR
    traits[:, LENIENCE] = channels == UNGLOSSED


@dataclass(frozen=True)
class Shared:
    """What is learnt from everyone."""

    language: Language
    weights: Array
    offsets: Mapping[str, float] = field(default_factory=dict)
    noisy: Mapping[str, float] = field(default_factory=dict)
    last_answer: int = 0
    variety: Array = field(default_factory=VARIETY.copy)

    def describe(
        self, items: Sequence[str], first_language: str | None, kinds: Mapping[str, str] | None = None
    ) -> tuple[Array, Array]:
        """Each item's ease and traits."""
        features = self.language.features(items, kinds or {})
        ease = features @ self.weights + np.array([self.offsets.get(item, 0.0) for item in items])
        traits = item_traits(self.language, features, ease)
        traits[:, LOANWORD] = borrowed(self.language.code, first_language, items)
        return ease, traits


class Belief(NamedTuple):
    """A Gaussian over one learner's traits."""

    mean: Array
    covariance: Array

    def chances(self, ease: Array, traits: Array) -> Array:
        # Doubt about the learner draws a prediction towards one half (MacKay 1992).
        doubt = ((traits @ self.covariance) * traits).sum(axis=1)
        return sigmoid((ease + traits @ self.mean) / np.sqrt(1 + np.pi * doubt / 8))


def fit_learner(
    ease: Array, traits: Array, knows: Array, channels: Array, variety: Array, start: Array
) -> Belief:
    """Laplace's approximation, by Fisher scoring, which is Newton's method where nothing can be guessed."""
    weights, guesses = evidence_weights(channels), guess_rates(channels)
    precision = np.linalg.inv(variety)

    def loss(mean: Array) -> float:
        strain = mean - TRAIT_MEANS
        return weights @ answer_loss(ease + traits @ mean, knows, guesses) + strain @ precision @ strain / 2

    mean = start
    for _ in range(50):
        chances = sigmoid(ease + traits @ mean)
        known = credit(chances, guesses)
        information = weights * chances * (1 - chances) * (1 - guesses) * known
        gradient = (weights * (chances - knows * known)) @ traits + precision @ (mean - TRAIT_MEANS)
        covariance = np.linalg.inv((traits.T * information) @ traits + precision)
        step = covariance @ gradient
        while np.abs(step).max() > 0.1 and loss(mean - step) > loss(mean):
            step /= 2
        mean = mean - step
        if np.abs(step).max() < 1e-4:
            break
    return Belief(mean, covariance)


_EVIDENCE = np.dtype(
    [("ease", float), ("traits", float, len(_TRAITS)), ("knows", float), ("channel", int), ("time", float)]
)


@dataclass(frozen=True)
class Learner:
    """One learner in one language. Never changed, so threads may share it."""

    shared: Shared
    first_language: str | None = None
    latest: dict[str, Answer] = field(default_factory=dict)
    rows: dict[str, int] = field(default_factory=dict)
    evidence: Array = field(default_factory=lambda: np.empty(0, _EVIDENCE))
    start: Array = field(default_factory=TRAIT_MEANS.copy)

    def after(self, answers: Sequence[Answer]) -> "Learner":
        """An item counts once, by its latest answer."""
        new = {answer.item: answer for answer in answers}
        rows = self.rows.copy()
        places = [rows.setdefault(item, len(rows)) for item in new]
        evidence = np.empty(len(rows), _EVIDENCE)
        evidence[: len(self.rows)] = self.evidence
        evidence["ease"][places], evidence["traits"][places] = self.shared.describe(
            list(new), self.first_language
        )
        evidence["knows"][places] = [answer.knows for answer in new.values()]
        evidence["channel"][places] = [channel(answer.source, answer.knows) for answer in new.values()]
        evidence["time"][places] = [answer.time for answer in new.values()]
        return replace(self, latest=self.latest | new, rows=rows, evidence=evidence, start=self.belief.mean)

    @cached_property
    def belief(self) -> Belief:
        ease, traits, knows, channels, times = (self.evidence[name].copy() for name in _EVIDENCE.names or ())
        add_circumstances(traits, channels, times.max(initial=0) - times)
        return fit_learner(ease, traits, knows, channels, self.shared.variety, self.start)

    def said(self, item: str) -> bool | None:
        answer = self.latest.get(item)
        return answer.knows if answer and answer.source not in (PASSED, TEST) else None

    def predict(self, items: Sequence[str], kinds: Mapping[str, str] | None = None) -> list[float]:
        """What the learner said about an item overrides the model. A test's answer only sways it."""
        chances = self.belief.chances(*self.shared.describe(items, self.first_language, kinds))
        return list(map(self._given_answer, items, chances.clip(0.001, 0.999).tolist()))

    def _given_answer(self, item: str, chance: float) -> float:
        answer = self.latest.get(item)
        if answer is None or answer.source == PASSED:
            return chance
        if answer.source != TEST:
            return float(answer.knows)
        odds = chance / (1 - chance) * ((1 - SLIP) / GUESS if answer.knows else SLIP / (1 - GUESS))
        return odds / (1 + odds)
