"""Every pattern in one automaton, which reads a sentence once.

The patterns become a graph of steps without loops, each over a character or a whole token. A thread starts at
every token, and its state is the set of steps that it could take next, each with the tokens marked so far.
States are made when first reached and then kept, so a thread's move is nearly always one look-up. No thread
outlives the longest pattern, so the time is linear in the text.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from lexserver.grammar.features import EDGES, names, tags
from lexserver.grammar.notation import LONGEST_GAP, Choice, Condition, Context, Node, Series, Text
from lexserver.text.japanese.tokeniser import Morpheme, Token

MOST_MOVES = 400_000  # kept at once; past this, the automaton forgets them all and starts again
_ANY = Condition((), frozenset(EDGES))


class Match(NamedTuple):
    rule: int
    marked: int  # bit i + 1 is set if token i is marked
    length: int  # in tokens, with the context


class _Step:
    """Reads a character or a token. A step that reads a rule's number ends that rule."""

    __slots__ = ("inflects", "marks", "next", "reads")

    def __init__(self, reads: str | Condition | int, marks: bool = False, next: "_Steps" = ()) -> None:
        self.reads = reads
        self.marks = marks
        self.next = next
        self.inflects = False


_Steps = tuple[_Step, ...]
_Item = tuple[_Step, int]  # a step to take, and the tokens marked on the way to it


class _Word:
    """Stands for all the tokens that no pattern can tell apart."""

    __slots__ = ("base", "features", "form")

    def __init__(self, features: frozenset[str], form: str = "", base: str = "") -> None:
        self.features = features
        self.form = form
        self.base = base


class _State:
    __slots__ = ("characters", "conditions", "depth", "ends", "lives", "moves", "outcomes")

    def __init__(self, items: Iterable[_Item], depth: int) -> None:
        self.depth = depth
        self.moves: dict[_Word, _State] = {}
        self.outcomes: dict[tuple[object, ...], _State] = {}
        self.ends: list[tuple[int, int]] = []
        self.characters: dict[str, list[_Item]] = defaultdict(list)
        self.conditions: dict[Condition, list[_Item]] = defaultdict(list)
        for item in items:
            reads = item[0].reads
            if isinstance(reads, str):
                self.characters[reads].append(item)
            elif isinstance(reads, int):
                self.ends.append((reads, item[1]))
            else:
                self.conditions[reads].append(item)
        self.lives = bool(self.characters or self.conditions)


class Automaton:
    """Threads may share one: at worst, two of them make the same state."""

    def __init__(self, rules: Sequence[Node]) -> None:
        self._alphabet: set[str] = set()
        self._conditions: set[Condition] = set()
        self._first = [
            (step, 0)
            for number, rule in enumerate(rules)
            for step in self._steps(rule, (_Step(number),), True)
        ]
        self._asked = {
            feature for needed, barred in self._conditions for group in (*needed, barred) for feature in group
        }
        self._opening, self._closing = (_Word(frozenset(edge)) for edge in EDGES)
        self._word = lru_cache(maxsize=2**16)(self._word_for)
        self._forget()

    def matches(self, sentence: Sequence[Token]) -> list[Match]:
        if self._moves > MOST_MOVES:
            self._forget()
        found = []
        start, word_for = self._start, self._word
        threads: list[_State] = []
        for read, word in enumerate((self._opening, *[word_for(t[2]) for t in sentence], self._closing), 1):
            threads.append(start)
            living = []
            for state in threads:
                state = state.moves.get(word) or self._move(state, word)
                if state.lives:
                    living.append(state)
                for rule, marked in state.ends:
                    found.append(Match(rule, marked << (read - state.depth), state.depth))
            threads = living
        return found

    def _steps(self, node: Node, then: _Steps, marks: bool) -> _Steps:
        """The steps that begin `node`, on a way that goes on with `then`."""
        if isinstance(node, Text):
            self._alphabet.update(node.text)
            step = _Step(node.text[-1], marks, then)
            step.inflects = node.inflects
            for character in node.text[-2::-1]:
                step = _Step(character, marks, (step,))
            return (step,)
        if isinstance(node, Condition):
            self._conditions.add(node)
            return (_Step(node, marks, then),)
        if isinstance(node, Series):
            for part in reversed(node.parts):
                then = self._steps(part, then, marks)
            return then
        if isinstance(node, Choice):
            return tuple({step: None for part in node.parts for step in self._steps(part, then, marks)})
        if isinstance(node, Context):
            return self._steps(node.part, then, False)
        steps = then
        for _ in range(LONGEST_GAP):
            steps = (*then, _Step(_ANY, False, steps))
        return steps

    def _forget(self) -> None:
        self._moves = 0
        self._words: dict[tuple[frozenset[str], str, str], _Word] = {}
        self._word.cache_clear()
        self._states: dict[tuple[frozenset[_Item], int], _State] = {}
        self._start = _State(self._first, 0)

    def _word_for(self, morpheme: Morpheme) -> _Word:
        features = tags(morpheme) | self._asked.intersection(names(morpheme))
        form = morpheme.form if self._alphabet.issuperset(morpheme.form) else ""
        base = morpheme.base if morpheme.conjugation and self._alphabet.issuperset(morpheme.base) else ""
        return self._words.setdefault((features, form, base), _Word(features, form, base))

    def _move(self, state: _State, word: _Word) -> _State:
        features = word.features
        met = [
            condition
            for condition in state.conditions
            if features.isdisjoint(condition[1]) and not any(map(features.isdisjoint, condition[0]))
        ]
        spelt = _spell(state, word.form) + [item for item in _spell(state, word.base) if item[0].inflects]
        outcome = (*met, *spelt)
        if outcome not in state.outcomes:
            taken = spelt + [item for condition in met for item in state.conditions[condition]]
            bit, depth = 1 << state.depth, state.depth + 1
            items = frozenset(
                (then, marked | bit if step.marks else marked) for step, marked in taken for then in step.next
            )
            if (items, depth) not in self._states:
                self._states[items, depth] = _State(items, depth)
            state.outcomes[outcome] = self._states.get((items, depth)) or _State(items, depth)
        self._moves += 1
        state.moves[word] = state.outcomes[outcome]
        return state.moves[word]


def _spell(state: _State, text: str) -> list[_Item]:
    """The steps that read the last character of `text`, on every way through the whole of it."""
    items = state.characters.get(text[:1], [])
    for character in text[1:]:
        items = [(then, marked) for step, marked in items for then in step.next if then.reads == character]
    return items
