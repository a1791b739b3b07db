"""Where a text uses grammar patterns."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from lexserver.cache import once
from lexserver.grammar.automaton import Automaton, Match
from lexserver.grammar.patterns import Pattern, notation, patterns
from lexserver.text.japanese.tokeniser import Token

Span = tuple[int, int]


class Use(NamedTuple):
    pattern: Pattern
    spans: tuple[Span, ...]  # one for each unbroken stretch, in code points of the text as sent


class Matcher:
    def __init__(self, notations: Iterable[str]) -> None:
        rules = list(map(notation().rule, notations))
        exceptions = {number: rule.unless for number, rule in enumerate(rules) if rule.unless}
        # The automaton's rules are the patterns and then their exceptions.
        self._excepted = dict(enumerate(exceptions, len(rules)))
        self._automaton = Automaton([*(rule.wanted for rule in rules), *exceptions.values()])

    def find(self, sentence: Sequence[Token]) -> list[tuple[tuple[Span, ...], int]]:
        """Each match's spans and the number of its notation, in the order of the text."""
        matches = _outermost(self._allowed(self._automaton.matches(sentence)))
        return sorted([(_spans(marked, sentence), rule) for rule, marked, _ in matches])

    def _allowed(self, matches: list[Match]) -> list[Match]:
        barred: dict[int, int] = {}
        for rule, marked, _ in matches:
            if rule in self._excepted:
                excepted = self._excepted[rule]
                barred[excepted] = barred.get(excepted, 0) | marked
                barred[rule] = -1
        if not barred:
            return matches
        return [match for match in matches if not match[1] & barred.get(match[0], 0)]


def find_patterns(sentences: list[list[Token]]) -> list[Use]:
    """The patterns that `tokenise`'s sentences use, in the order of the text."""
    find, known = _matcher().find, patterns()
    return [Use(known[number], spans) for sentence in sentences for spans, number in find(sentence)]


def shown(use: Use) -> dict[str, Any]:
    """A use as the API gives it."""
    return {
        "pattern": use.pattern.name,
        "level": use.pattern.level,
        "spans": [list(span) for span in use.spans],
        "explanation": use.pattern.explanation,
        "example": use.pattern.example,
    }


@once
def _matcher() -> Matcher:
    return Matcher(pattern.notation for pattern in patterns())


def _outermost(matches: list[Match]) -> list[Match]:
    """Without matches whose words belong to longer ones, and without a pattern's overlaps with itself.

    Of two that mark the same words, the one that asks for more context wins, and then the easier.
    """
    kept = []
    covered = 0
    by_rule: dict[int, int] = {}
    for match in sorted(matches, key=_rank):
        rule, marked, _ = match
        if marked & ~covered and not marked & by_rule.get(rule, 0):
            kept.append(match)
            covered |= marked
            by_rule[rule] = by_rule.get(rule, 0) | marked
    return kept


def _rank(match: Match) -> tuple[int, int, int, int]:
    rule, marked, length = match
    extent = marked.bit_length() - (marked & -marked).bit_length()
    return -marked.bit_count(), extent, -length, rule


def _spans(marked: int, sentence: Sequence[Token]) -> tuple[Span, ...]:
    spans = []
    while marked:
        lowest = marked & -marked
        carried = marked + lowest  # the carry runs to the end of the lowest stretch of set bits
        first, last = lowest.bit_length() - 2, (carried & -carried).bit_length() - 3
        spans.append((sentence[first].start, sentence[last].end))
        marked &= carried
    return tuple(spans)
