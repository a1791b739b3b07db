"""Whether reading habits mislead the model: python -m benchmarks.learner_habits DATA

Each real learner takes the placement check, then reads pages of their own rated words with some habit.
Accuracy and AUC are measured on a third of their words, which they never meet.
"""

import os
import sys
import tempfile
from collections import defaultdict

import numpy as np

from lexserver.learner import knowledge, placement
from lexserver.learner.identity import create_learner
from lexserver.learner.refit import auc, refit
from lexserver.store import open_database
from trainers.learner_prior import SETS, read

PAGES, PAGE = 30, 60
# The chances of asking for a missing gloss, of dismissing a needless one, and of reading a word at all.
HABITS = {
    "corrects everything": (1, 1, 1),
    "lazy": (0.3, 0.3, 1),
    "never dismisses": (1, 0, 1),
    "skims": (1, 0.5, 0.15),
}


def place(database, learner, code, truth, random):
    """The check's rule, among the words whose answer we know."""
    words = list(truth)
    for _ in range(placement.LENGTH):
        chances = np.array(knowledge.predict(database, learner, code, words))
        word = words[random.choice(np.argsort(abs(chances - 0.5))[: placement.CHOICES])]
        knowledge.record_answers(database, learner, code, [(word, truth[word])], "placement")


def read_pages(database, learner, code, truth, habit, random):
    reveals, dismisses, looks = habit
    for _ in range(PAGES):
        page = random.choice(list(truth), PAGE, replace=False).tolist()
        clicks, passed = [], []
        for word, chance in zip(page, knowledge.predict(database, learner, code, page), strict=True):
            glossed = chance < 0.5
            if glossed == truth[word] and random.random() < looks * (dismisses if glossed else reveals):
                clicks.append((word, truth[word]))
            elif not glossed:
                passed.append(word)
        if clicks:
            knowledge.record_answers(database, learner, code, clicks, "click")
            knowledge.record_reading(database, learner, code, passed)


def measure(database, code, unmet):
    scores = []
    for learner, truth in unmet.items():
        chances = np.array(knowledge.predict(database, learner, code, list(truth)))
        knows = np.array(list(truth.values()))
        scores.append((((chances > 0.5) == knows).mean(), auc(chances, knows)))
    return "{:.1%} AUC {:.3f}".format(*np.mean(scores, axis=0))


def simulate(code, truths, habit):
    database, random, met, unmet = open_database(), np.random.default_rng(0), {}, {}
    for truth in truths:
        learner, words = create_learner(database)[0], random.permutation(list(truth)).tolist()
        unmet[learner] = {word: truth[word] for word in words[: len(words) // 3]}
        met[learner] = {word: truth[word] for word in words[len(words) // 3 :][:2000]}
        place(database, learner, code, met[learner], random)
    yield f"placed {measure(database, code, unmet)}"
    for learner, truth in met.items():
        read_pages(database, learner, code, truth, habit, random)
    yield f"read {measure(database, code, unmet)}"
    [outcome] = refit(database)
    yield f"refit {'adopted' if outcome.adopted else 'refused'} {measure(database, code, unmet)}"


def main(data):
    for code, (name, _) in SETS.items():
        truths = defaultdict(dict)
        for row in read(data, name):
            truths[row["learner"]][row["item"]] = row["knows"] == "1"
        for title, habit in HABITS.items():
            with tempfile.TemporaryDirectory() as os.environ["LEXSERVER_HOME"]:
                print(f"{name:15} {title:20}", *simulate(code, truths.values(), habit), sep=" | ", flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
