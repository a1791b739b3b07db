"""Measuring a learner against a language's commonest words: what to ask next, and how many they know."""

import numpy as np

from lexserver.learner.model import Learner, sigmoid

LENGTH = 20
CHOICES = 40  # about equally informative words, so that two learners are not asked the same ones
# An answer tells most at even odds. The first words are easier, to start on a success.
OPENING_CHANCES = (0.85, 0.7)
DRAWS = 200
SAMPLE = 2000
# The weights are from advanced learners, and give anyone a small chance on each rare word. Added up over
# 20,000 words, that is 800 for someone who knows none. So long odds are lengthened before they are counted.
SHARPNESS = 2


def choose(learner: Learner, seed: tuple[int, int]) -> str | None:
    """`seed` is the learner's id and the number of words that they have been asked."""
    shared, asked = learner.shared, seed[1]
    random = np.random.default_rng(seed)
    pool = shared.language.fair_words()
    drawn = (pool[place] for place in random.permutation(len(pool))[:SAMPLE])
    words = [word for word in drawn if word not in shared.noisy and learner.said(word) is None]
    if not words:
        return None
    aim = OPENING_CHANCES[asked] if asked < len(OPENING_CHANCES) else 0.5
    nearest = np.argsort(np.abs(np.array(learner.predict(words)) - aim))[:CHOICES]
    return words[random.choice(nearest)]


def size(learner: Learner) -> dict[str, int]:
    """How many of the language's commonest words the learner knows, with a 90% interval."""
    said = {word: learner.said(word) for word in learner.shared.language.vocabulary()}
    known = sum(filter(None, said.values()))
    unasked = [word for word, knows in said.items() if knows is None]
    sample = unasked[:: len(unasked) // SAMPLE + 1]
    ease, traits = learner.shared.describe(sample, learner.first_language)
    mean, covariance = learner.belief
    draws = np.random.default_rng(0).standard_normal((DRAWS, len(mean))) @ np.linalg.cholesky(covariance).T
    totals = sigmoid(SHARPNESS * (ease + (mean + np.vstack([draws, -draws])) @ traits.T)).sum(axis=1)
    low, estimate, high = known + np.percentile(totals, [5, 50, 95]) * len(unasked) / max(len(sample), 1)
    return {"estimate": round(estimate), "low": round(low), "high": round(high)}
