"""How well the shipped prior ranks held-out items: python -m benchmarks.learner_prior DATA"""

import sys
import unicodedata

import numpy as np
import wordfreq
from scipy.stats import spearmanr

from lexserver.learner.states import prior
from trainers.learner_prior import mean_ratings, read


def report(title, code, items, difficulties):
    """Frequency alone is read three ways: the rarest word, the mean word, and the model's own feature."""
    shared = prior(code)
    items = [unicodedata.normalize("NFKC", item) for item in items]
    listed = wordfreq.get_frequency_dict(code)
    logs = [[np.log(listed.get(word, 1e-9)) for word in item.split() or [""]] for item in items]
    rarest = shared.language.features(items, {})[:, shared.language.names.index("frequency")]
    readings = (list(map(min, logs)), list(map(np.mean, logs)), rarest)
    baselines = [-spearmanr(reading, difficulties)[0] for reading in readings]
    ours = -spearmanr(shared.describe(items, None)[0], difficulties)[0]
    print(
        f"{title:24} {len(items):6} items  prior {ours:.3f}  frequency", *(f"{one:.3f}" for one in baselines)
    )


def main(data):
    terms = read(data, "complex_en")
    for kind in ("single", "multi"):
        rows = [row for row in terms if (row["kind"], row["split"]) == (kind, "test")]
        report(
            f"CompLex {kind}", "en", [row["item"] for row in rows], [float(row["difficulty"]) for row in rows]
        )
    rows = [row | {"learner": ""} for row in read(data, "jalecon_ja") if row["item"].isalpha()]
    report("JaLeCoN words", "ja", *mean_ratings(rows, "difficulty"))
    report(
        "JaLeCoN occurrences", "ja", [row["item"] for row in rows], [float(row["difficulty"]) for row in rows]
    )


if __name__ == "__main__":
    main(sys.argv[1])
