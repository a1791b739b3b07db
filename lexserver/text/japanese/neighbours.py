"""Rows of a table that hold only where a word has certain neighbours."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

_REACH = 8  # characters on either side


class Rule(NamedTuple):
    outcome: str
    before: re.Pattern[str] | None
    after: re.Pattern[str] | None

    @classmethod
    def of(cls, outcome: str, row: Mapping[str, str]) -> "Rule":
        """The row's `before` and `after` are regular expressions for the text on either side, or empty."""
        before, after = row["before"], row["after"]
        return cls(
            outcome, re.compile(f"(?:{before})$") if before else None, re.compile(after) if after else None
        )


def ruled(rules: Iterable[Rule], sentence: str, start: int, end: int) -> str:
    """The outcome of the first rule that fits this span, if any does."""
    for outcome, before, after in rules:
        if (not before or before.search(sentence, max(start - _REACH, 0), start)) and (
            not after or after.match(sentence, end)
        ):
            return outcome
    return ""
