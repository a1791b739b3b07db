"""The batch fit: weights, item offsets and every learner's traits at once, as one problem.

It is convex, but for the allowance for guessing in tests.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np
from scipy import sparse
from scipy.optimize import minimize

from lexserver.arrays import Array
from lexserver.learner import model
from lexserver.learner.features.loanwords import borrowed
from lexserver.learner.model import TRAIT_MEANS, TRAIT_SPREADS, Shared, sigmoid

WEIGHT_SPREAD = 0.3  # around the shipped prior
BIAS_SPREAD = 1.5  # a whole class may be stronger or weaker
OFFSET_SPREAD = 1.1
ITERATIONS = 80
SHIPPED_VOTES = 2  # how many learners the shipped spreads are worth
# An item that one learner alone answered stays out of the shared model, and so is deleted with them.
LEAST_LEARNERS = 2
NOISY_LEARNERS = 8
NOISY_MISFIT = 2.5

_ROW = np.dtype(
    [("id", "i8"), ("learner", "i8"), ("item", "i4"), ("knows", "i1"), ("channel", "i1"), ("time", "f8")]
)


@dataclass(frozen=True)
class Log:
    """Each learner's latest answer on each item. Learners and items are numbered from zero."""

    rows: Array
    items: list[str]
    first_languages: list[str | None]

    @classmethod
    def of(
        cls,
        answers: Iterable[tuple[int, int, str, bool, str, float]],
        first_languages: Mapping[int, str | None],
    ) -> "Log":
        """From rows of id, learner, item, knows, source and time, oldest first."""
        items: dict[str, int] = {}
        numbered = (
            (number, learner, items.setdefault(item, len(items)), knows, model.channel(source, knows), time)
            for number, learner, item, knows, source, time in answers
        )
        rows = np.fromiter(numbered, _ROW)[::-1]
        learners, rows["learner"] = np.unique(rows["learner"], return_inverse=True)
        latest = np.unique(rows["learner"] * len(items) + rows["item"], return_index=True)[1]
        return cls(rows[latest], list(items), [first_languages.get(one) for one in learners.tolist()])


class Problem:
    """The parameters are one vector: the weights, then the offsets, then each learner's traits."""

    def __init__(self, prior: Shared, log: Log) -> None:
        self.prior, self.log = prior, log
        self.features = prior.language.features(log.items, {})
        self.items, self.knows = log.rows["item"].astype(np.intp), log.rows["knows"].astype(float)
        self.evidence = model.evidence_weights(log.rows["channel"], log.rows["learner"])
        self.guesses = model.guess_rates(log.rows["channel"])
        self.traits = self._traits()
        learners = len(log.first_languages)
        self.cuts = np.cumsum([len(prior.weights), len(log.items)])
        self.means = np.concatenate([prior.weights, np.zeros(len(log.items)), np.tile(TRAIT_MEANS, learners)])
        shared = np.repeat([WEIGHT_SPREAD, OFFSET_SPREAD], [len(prior.weights), len(log.items)])
        shared[prior.language.names.index("bias")] = BIAS_SPREAD
        self.precisions = np.concatenate([shared, np.tile(TRAIT_SPREADS, learners)]) ** -2.0

    def parameters(self, shared: Shared) -> Array:
        offsets = [shared.offsets.get(item, 0.0) for item in self.log.items]
        return np.concatenate([shared.weights, offsets, self.means[self.cuts[1] :]])

    def logits(self, parameters: Array) -> Array:
        weights, offsets, learners = np.split(parameters, self.cuts)
        return (self.features @ weights + offsets)[self.items] + self.traits @ learners

    def fit(self, start: Array, used: Array | bool = True, only_learners: bool = False) -> Array:
        """Minimise the loss on the answers marked in `used`."""
        evidence = self.evidence * used
        # Parameters differ a thousandfold in curvature; scaling by it saves most of L-BFGS's steps.
        chances = sigmoid(self.logits(start))
        curvature = self._gather(evidence * chances * (1 - chances), self.features**2, self.traits.power(2))
        scales = (curvature + self.precisions) ** -0.5
        scales[: self.cuts[1]] *= not only_learners

        def loss(steps: Array) -> tuple[float, Array]:
            parameters = start + scales * steps
            logits, strain = self.logits(parameters), parameters - self.means
            value = (
                evidence @ model.answer_loss(logits, self.knows, self.guesses)
                + self.precisions @ strain**2 / 2
            )
            chances = sigmoid(logits)
            errors = chances - self.knows * model.credit(chances, self.guesses)
            gradient = self._gather(evidence * errors, self.features, self.traits)
            return value, scales * (gradient + self.precisions * strain)

        options = {"maxiter": ITERATIONS, "ftol": 1e-7}
        return start + scales * minimize(loss, 0 * start, jac=True, method="L-BFGS-B", options=options).x

    def shared(self, parameters: Array) -> Shared:
        weights, offsets, learners = np.split(parameters, self.cuts)
        # Rasch's infit: the excess of squared error over what the model expects, in standard deviations.
        chances, asked = sigmoid(self.logits(parameters)), self.log.rows["channel"] == model.ASKED
        variances = chances * (1 - chances)
        excess = self._by_item(asked * ((self.knows - chances) ** 2 - variances))
        misfits = excess / np.sqrt(self._by_item(asked * variances * (1 - 4 * variances)) + 0.05)
        noisy = (misfits > NOISY_MISFIT) & (self._by_item(asked) >= NOISY_LEARNERS)
        return replace(
            self.prior,
            weights=weights,
            offsets=self._named(offsets, np.bincount(self.items) >= LEAST_LEARNERS),
            noisy=self._named(misfits, noisy),
            last_answer=int(self.log.rows["id"].max()),
            variety=self._variety(learners, asked * variances),
        )

    def _variety(self, learners: Array, information: Array) -> Array:
        """A step of empirical Bayes. A learner silent on a trait votes for its shipped spread."""
        shape = -1, len(TRAIT_MEANS)
        doubts = 1 / ((information @ self.traits.power(2)).reshape(shape) + TRAIT_SPREADS**-2.0)
        strains = learners.reshape(shape) - TRAIT_MEANS
        scatter = strains.T @ strains + np.diag(doubts.sum(axis=0))
        return (scatter + SHIPPED_VOTES * model.VARIETY) / (len(doubts) + SHIPPED_VOTES)

    def _named(self, values: Array, kept: Array) -> dict[str, float]:
        return {self.log.items[item]: round(float(values[item]), 3) for item in np.flatnonzero(kept)}

    def _by_item(self, values: Array) -> Array:
        return np.bincount(self.items, values, len(self.log.items))

    def _gather(self, values: Array, features: Array, traits: sparse.csr_array) -> Array:
        by_item = self._by_item(values)
        return np.concatenate([by_item @ features, by_item, values @ traits])

    def _traits(self) -> sparse.csr_array:
        """Each answer's traits, in its learner's columns. Steepness uses the prior, to stay convex."""
        rows, language, learners = self.log.rows, self.prior.language, self.log.rows["learner"]
        traits = model.item_traits(language, self.features, self.features @ self.prior.weights)[self.items]
        for code in set(self.log.first_languages) - {None}:
            theirs = np.array([code == first for first in self.log.first_languages])[learners]
            traits[theirs, model.LOANWORD] = np.array(borrowed(language.code, code, self.log.items))[
                self.items[theirs]
            ]
        now = np.zeros(len(self.log.first_languages))
        np.maximum.at(now, learners, rows["time"])
        model.add_circumstances(traits, rows["channel"], now[learners] - rows["time"])
        width = traits.shape[1]
        columns = (learners[:, None] * width + np.arange(width)).astype(np.int32)
        starts = np.arange(0, traits.size + 1, width, dtype=np.int32)
        matrix = sparse.csr_array((traits.ravel(), columns.ravel(), starts), (len(rows), len(now) * width))
        matrix.eliminate_zeros()
        return matrix
