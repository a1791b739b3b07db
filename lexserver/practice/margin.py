"""Kanji Tester's update rule (Yencken & Baldwin 2011): a chosen distractor should lead by a margin."""

from collections.abc import Mapping, Sequence
from math import prod

MARGIN = 0.2
LEAST = 1e-9  # no piece becomes impossible, however often it is passed over

Distribution = Mapping[str, float]


def normalised(weights: Distribution) -> dict[str, float]:
    total = sum(weights.values())
    return {key: max(weight / total, LEAST) for key, weight in weights.items()}


def with_margin(chances: Sequence[float], chosen: int) -> list[float]:
    """P′(d | D), given P(d | D).

    The paper adds the margin to the strongest rival's old chance, which can exceed 1. Here the rivals shrink
    by a common factor until the margin holds against their new chances, which always has a solution.
    """
    rivals = [chance for at, chance in enumerate(chances) if at != chosen]
    if chances[chosen] >= max(rivals) + MARGIN:
        return list(chances)
    strongest = max(rivals) / sum(rivals)
    raised = (strongest + MARGIN) / (1 + strongest)
    shrink = (1 - raised) / sum(rivals)
    return [raised if at == chosen else chance * shrink for at, chance in enumerate(chances)]


def piece_factors(
    models: Sequence[Distribution], right: Sequence[str], distractors: Sequence[Sequence[str]], chosen: int
) -> list[dict[str, float]]:
    """What to multiply each kanji's pieces by. A distractor has a piece for each of `models`.

    A word's change is shared equally among the kanji that it gets wrong. Distractors have pieces in common,
    so those of the chosen one are raised, and only the rest are lowered.
    """
    weights = [
        prod(model.get(piece, LEAST) for model, piece in zip(models, pieces, strict=True))
        for pieces in distractors
    ]
    before = [weight / sum(weights) for weight in weights]
    after = with_margin(before, chosen)
    factors: list[dict[str, float]] = [{} for _ in models]
    for number in sorted(range(len(distractors)), key=lambda number: number != chosen):
        wrong = [at for at, piece in enumerate(distractors[number]) if piece != right[at]]
        for at in wrong:
            factors[at].setdefault(
                distractors[number][at], (after[number] / before[number]) ** (1 / len(wrong))
            )
    return factors
