"""Recognition of Tomoe's hand-drawn kanji, beside kanjidraw: python -m benchmarks.kanji_drawing DATA

The recogniser's weights were set on the even lines, so the odd ones are the test.
"""

import json
import random
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

import kanjidraw
import numpy as np

from lexserver.cli.build import ensure_built
from lexserver.kanji import search
from lexserver.kanji.artefacts import ALL
from lexserver.kanji.graph import SCREEN

Strokes = list[list[list[float]]]


def ours(strokes: Strokes) -> list[str]:
    return [each["kanji"] for each in search.drawn(strokes, search.View())["neighbours"]]


def theirs(strokes: Strokes, **options: bool) -> list[str]:
    ends = [(*stroke[0], *stroke[-1]) for stroke in strokes]
    lines = [[min(255, max(0, value * 255 / 320)) for value in line] for line in ends]
    return [kanji for _, kanji in kanjidraw.matches(lines, max_results=SCREEN, cutoff=0, **options)]


def shuffled(strokes: Strokes, chance: random.Random) -> Strokes:
    return chance.sample(strokes, len(strokes))


def careless(strokes: Strokes, chance: random.Random) -> Strokes:
    """Shuffled, with a third of the strokes backwards, and each out of place by about 3% of the pad."""
    moved = (np.add(stroke, [chance.gauss(0, 10), chance.gauss(0, 10)]).tolist() for stroke in strokes)
    return shuffled([stroke[::-1] if chance.random() < 1 / 3 else stroke for stroke in moved], chance)


CONDITIONS: dict[str, Callable[[Strokes, random.Random], Strokes]] = {
    "as drawn": lambda strokes, _: strokes,
    "shuffled": shuffled,
    "shuffled, one missing": lambda strokes, chance: shuffled(strokes, chance)[: max(1, len(strokes) - 1)],
    "careless": careless,
}

if __name__ == "__main__":
    ensure_built(ALL)
    lines = (Path(sys.argv[1]) / "kanji" / "drawings.jsonl").read_text("utf-8").splitlines()
    drawings = [json.loads(line) for line in lines[1::2]]
    print(f"{len(drawings)} drawings: first / in {SCREEN}")
    for condition, spoil in CONDITIONS.items():
        chance = random.Random(0)
        cases = [(drawing["char"], spoil(drawing["strokes"], chance)) for drawing in drawings]
        # kanjidraw is told when a stroke is missing; its fuzzy mode ignores stroke order.
        peer = partial(theirs, offby1="missing" in condition)
        systems = {"lexserver": ours, "kanjidraw": peer, "kanjidraw, fuzzy": partial(peer, fuzzy=True)}
        for name, recognise in systems.items():
            # Its search for a missing stroke takes most of a second.
            sample = cases[::8] if "missing" in condition and name != "lexserver" else cases
            found = [(kanji, recognise(strokes)) for kanji, strokes in sample]
            first = np.mean([results[:1] == [kanji] for kanji, results in found])
            shown = np.mean([kanji in results for kanji, results in found])
            print(f"{condition:<24}{name:<18}{first:.3f} / {shown:.3f}", flush=True)
