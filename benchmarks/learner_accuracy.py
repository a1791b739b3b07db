"""Leave one learner out, as in Ehara's thesis: python -m benchmarks.learner_accuracy DATA

The left-out learner answers some random items, and is predicted on the rest. Neither the prior nor the
batch fit sees their answers.
"""

import sys
from collections import defaultdict

import numpy as np

from lexserver.learner.batch import Log, Problem
from lexserver.learner.features import find_language
from lexserver.learner.features.base import FOLDER
from lexserver.learner.model import Answer, Learner, Shared, sigmoid
from trainers.learner_prior import SETS, read, train

SIZES = (10, 30, 100, 300)
REPEATS = 10


def threshold(frequencies, knows, asked):
    cuts = np.arange(-3, 3, 0.1)
    right = ((frequencies[asked] > cuts[:, None]) == knows[asked]).sum(axis=1)
    return frequencies > np.median(cuts[right == right.max()])


def rasch_eases(learners, items, knows):
    """A difficulty for each item and an ability for each learner, and no features."""
    abilities, eases = np.zeros(learners.max() + 1), np.zeros(items.max() + 1)
    for _ in range(30):
        for values, groups in ((abilities, learners), (eases, items)):
            chances = sigmoid(abilities[learners] + eases[items])
            slope = np.bincount(groups, knows - chances) - values / 4
            values += slope / (np.bincount(groups, chances * (1 - chances)) + 1)
    return eases + abilities.mean()


def rasch(ease, knows, asked):
    abilities = np.linspace(-6, 6, 121)
    likelihoods = np.log(sigmoid((abilities[:, None] + ease[asked]) * (2 * knows[asked] - 1))).sum(axis=1)
    return ease + abilities[np.argmax(likelihoods - abilities**2 / 4)] > 0


def sgd(ease, knows, asked):
    """The thesis's online update of ability, over our shared difficulties."""
    ability = 0.0
    for step, item in enumerate(asked):
        ability += (knows[item] - sigmoid(ability + ease[item])) / np.sqrt(1 + step)
    return ease + ability > 0


def belief(shared, items, knows, asked):
    learner = Learner(shared).after([Answer(items[item], knows[item], "said", 0) for item in asked])
    return learner.belief


def leave_out(data, code, rows, left_out, scores):
    language = find_language(code)
    named = train(data, code, without=left_out) | language.weights_in(FOLDER / "written.tsv")
    prior = Shared(language, np.array([named[name] for name in language.names]))
    others = [row for row in rows if row["learner"] != left_out]
    log = Log.of(
        ((1, int(row["learner"][1:]), row["item"], row["knows"] == "1", "said", 0) for row in others), {}
    )
    problem = Problem(prior, log)
    fitted = problem.shared(problem.fit(problem.means))
    by_item = dict(
        zip(log.items, rasch_eases(log.rows["learner"], problem.items, problem.knows), strict=True)
    )

    own = [row for row in rows if row["learner"] == left_out]
    items, knows = [row["item"] for row in own], np.array([row["knows"] == "1" for row in own])
    frequencies = language.features(items, {})[:, language.names.index("frequency")]
    typical = np.mean(list(by_item.values()))
    plain = np.array([by_item.get(item, typical) for item in items])
    described, described_by_prior = fitted.describe(items, None), prior.describe(items, None)
    random = np.random.default_rng(0)
    for size in SIZES * REPEATS:
        asked = random.permutation(len(items))[:size]
        unasked = ~np.isin(items, [items[item] for item in asked])
        guesses = {
            "frequency threshold": threshold(frequencies, knows, asked),
            "Rasch": rasch(plain, knows, asked),
            "SGD": sgd(described[0], knows, asked),
            "shipped prior alone": belief(prior, items, knows, asked).chances(*described_by_prior) > 0.5,
            "lexserver": belief(fitted, items, knows, asked).chances(*described) > 0.5,
        }
        for method, guess in guesses.items():
            scores[method][size].append((guess == knows)[unasked].mean())


def main(data):
    for code, (name, _) in SETS.items():
        rows, scores = read(data, name), defaultdict(lambda: defaultdict(list))
        for learner in sorted({row["learner"] for row in rows}):
            leave_out(data, code, rows, learner, scores)
        print(f"{name:22}", *(f"{size:5}" for size in SIZES))
        for method, by_size in scores.items():
            print(f"{method:22}", *(f"{100 * np.mean(by_size[size]):5.1f}" for size in SIZES), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
