"""OpenJLPT's lists."""

import csv
from collections.abc import Iterator

from lexserver import paths


def listed(subject: str) -> Iterator[tuple[int, dict[str, str]]]:
    """The rows for `vocab` or `kanji`, from N1 to N5, so that an item in two lists ends at the easier."""
    for level in range(1, 6):
        path = paths.dependency("openjlpt") / "data" / "csv" / f"{subject}-n{level}.csv"
        with path.open(encoding="utf-8", newline="") as file:
            yield from ((level, row) for row in csv.DictReader(file))
