"""Whether questions are fair, beside the paper's unfiltered ones.

python -m benchmarks.practice_fairness [QUESTIONS [TEST_LENGTH]]
"""

import os
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from random import Random
from statistics import fmean

from benchmarks.practice_checker import Checker, success, typical
from lexserver.cli.build import ensure_built
from lexserver.kanji.graph import look_alikes, similarity
from lexserver.kanji.shapes import shapes
from lexserver.learner.identity import LOCAL_LEARNER
from lexserver.practice import artefacts, sittings
from lexserver.practice.syllabus import syllabus
from lexserver.store import open_database
from lexserver.words.readings import reading_distribution

LEVELS = ("N5", "N4", "N3", "N2", "N1")
TYPES = ("reading", "form", "meaning")

_similarity = cache(similarity)


def generated(count: int, length: int) -> Iterator[dict]:
    database = open_database()
    for seed in range(count // length):
        test = sittings.start(database, LOCAL_LEARNER, LEVELS[seed % 5], length, seed=seed)
        yield from (question | {"level": test["level"]} for question in test["questions"])


def unfiltered(count: int) -> Iterator[dict]:
    """Kanji Tester's: five draws from the product of each kanji's confusions, and meanings at random."""
    random = Random(0)
    listed = [
        (level, row[0]) for level in LEVELS for row in random.choices(syllabus().listed(level), k=count // 5)
    ]
    items = [(level, syllabus().item(number)) for level, number in listed]
    models = {
        "reading": lambda kanji: [(one.kana, one.probability) for one in reading_distribution(kanji)],
        "form": lambda kanji: [(kanji, 1), *look_alikes(kanji)],
    }
    for level, item in items:
        kind = random.choice([*item.slots, "meaning"])
        answer = {"reading": item.reading, "form": item.text, "meaning": item.gloss}[kind]
        slots = [
            models[kind](slot.kanji) if slot.wrong else [(slot.right, 1)] for slot in item.slots.get(kind, ())
        ]
        options = {answer: None}
        for _ in range(2000):
            pieces = [random.choices(*zip(*(slot or [("", 1)]), strict=True))[0] for slot in slots]
            options["".join(pieces) or random.choice(items)[1].gloss] = None
            if len(options) == 6:
                shown = item.reading if kind == "form" else item.text
                yield {
                    "level": level,
                    "type": kind,
                    "item": shown,
                    "prompt": "",
                    "options": random.sample([*options], 6),
                }
                break


@cache
def shape_likeness(metric: str, one: str, other: str) -> float:
    """Of the kanji in which two options differ."""
    pairs = [pair for pair in zip(one, other, strict=False) if pair[0] != pair[1]]
    if not all(shapes().is_candidate(kanji) for pair in pairs for kanji in pair):
        return 0
    return sum(float(_similarity(first, metric)[shapes().index[second]]) - 1 for first, second in pairs)


def report(title: str, questions: list[dict], checker: Checker) -> None:
    print(f"\n{title}: {len(questions):,} questions, {dict(Counter(one['type'] for one in questions))}")
    faults = [(fault, question) for question in questions for fault in checker.faults(question)]
    print(f"  with a fault: {len({id(question) for _, question in faults})}")
    for (fault, kind), count in Counter((fault, one["type"]) for fault, one in faults).most_common():
        example = next(one for found, one in faults if (found, one["type"]) == (fault, kind))
        share = count / sum(one["type"] == kind for one in questions)
        print(f"    {fault}: {count} ({share:.1%} of {kind}s), as {example['item']} {example['options']}")
    keyed = [(question, right[0]) for question in questions if len(right := checker.right(question)) == 1]
    print(f"  {'strategy, % right':42}{'all':>8}" + "".join(f"{group:>8}" for group in TYPES + LEVELS))
    strategies = checker.strategies()
    for metric in ("shape", "stroke-edit"):
        strategies[f"most like the others, {metric}"] = typical(partial(shape_likeness, metric))
    strategies["a real word (takes a dictionary)"] = checker.real_word
    for name, strategy in strategies.items():
        marks = [(one, success(strategy, one["options"], answer)) for one, answer in keyed]
        groups = [
            [mark for one, mark in marks if group in (None, one["type"], one["level"])]
            for group in (None, *TYPES, *LEVELS)
        ]
        print(f"  {name:42}" + "".join(f"{100 * fmean(group):8.1f}" for group in groups))


def main(count: int = 10_000, length: int = 50) -> None:
    ensure_built(artefacts.ALL)
    checker = Checker()
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(LEXSERVER_HOME=home, LEXSERVER_DATABASE_URL="")
        report("lexserver", list(generated(count, length)), checker)
    report("Unfiltered", list(unfiltered(count)), checker)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
