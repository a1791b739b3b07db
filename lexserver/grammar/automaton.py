"""Every pattern in one automaton, which reads a sentence once.

The patterns become a graph of steps without loops, each over a character or a whole token. A thread starts at
every token, and its state is the set of steps that it could take next, each with the tokens marked so far. No
thread outlives the longest pattern, so the time is linear in the text.

A state is made when it is first reached, and kept until there are too many. A thread forks on a token's tags,
its lemma and its characters, since a state for every mixture of the three would seldom be met twice.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from lexserver.grammar.features import EDGES, TAGS, names, tags
from lexserver.grammar.notation import LONGEST_GAP, Choice, Condition, Context, Node, Series, Text
from lexserver.text.japanese.tokeniser import Morpheme, Token

MOST_STATES = 12_000  # a million characters of prose reach about 8,000

_ANY = Condition((), frozenset(EDGES))


# The rule's number; bits, of which i + 1 is set if token i is marked; and the tokens read, with the context.
Match = tuple[int, int, int]


class _Step:
    """Reads a character, or a token that meets the condition with this bit, or nothing if it ends a rule."""

    __slots__ = ("character", "condition", "inflects", "marks", "rule", "then")

    def __init__(self, then: "_Steps", marks: bool, character: str = "", condition: int = 0, rule: int = 0):
        self.then = then
        self.marks = marks
        self.character = character
        self.condition = condition
        self.rule = rule
        self.inflects = False


_Steps = tuple[_Step, ...]
_Item = tuple[_Step, int]  # a step to take, and the tokens marked on the way to it
_States = dict[tuple[frozenset[_Item], int], "_State"]


class _Word(NamedTuple):
    """A token as the automaton sees it."""

    by_tags: int  # the conditions that it meets, among those that name no word
    by_name: int  # and among the others
    initial: str  # the first character of its form, which nearly always settles it
    rest: str
    base_initial: str  # empty unless the dictionary form differs
    base_rest: str


class _State:
    """Where a thread stands after `depth` whole tokens."""

    __slots__ = ("_by_condition", "_known", "characters", "conditions", "depth", "ends", "moves")

    def __init__(self, items: Iterable[_Item], depth: int, known: _States) -> None:
        self.depth = depth
        self._known = known
        self.moves: dict[int, _State] = {}
        self.ends: list[tuple[int, int]] = []
        self._by_condition: dict[int, list[_Item]] = defaultdict(list)
        spelling = []
        for item in items:
            step = item[0]
            if step.character:
                spelling.append(item)
            elif step.condition:
                self._by_condition[step.condition].append(item)
            else:
                self.ends.append((step.rule, item[1]))
        self.conditions = sum(self._by_condition)
        self.characters = _by_character(spelling, self)

    def meeting(self, met: int) -> "_State":
        taken = (item for bit, items in self._by_condition.items() if bit & met for item in items)
        return self.moves.setdefault(met, self.after(taken))

    def after(self, taken: Iterable[_Item]) -> "_State":
        """The state that these steps lead to, as each reads the end of a token."""
        bit = 1 << self.depth
        items = frozenset([(then, marked | bit * step.marks) for step, marked in taken for then in step.then])
        key = items, self.depth + 1
        return self._known.get(key) or self._known.setdefault(key, _State(*key, self._known))


class _Spelling:
    """Where a thread stands inside a token: at the steps that read the latest character."""

    def __init__(self, items: list[_Item], state: _State) -> None:
        self._items = items
        self._state = state

    def on(self, text: str) -> "_Spelling | None":
        spelt = self
        for character in text:
            if character not in spelt.characters:
                return None
            spelt = spelt.characters[character]
        return spelt

    @cached_property
    def characters(self) -> dict[str, "_Spelling"]:
        onward = ((then, marked) for step, marked in self._items for then in step.then if then.character)
        return _by_character(onward, self._state)

    @cached_property
    def as_form(self) -> _State:
        return self._state.after(self._items)

    @cached_property
    def as_base(self) -> _State:
        return self._state.after(item for item in self._items if item[0].inflects)


class Automaton:
    """Python's threads may share one: at worst, two of them make the same state."""

    def __init__(self, rules: Sequence[Node]) -> None:
        self._bits: dict[Condition, int] = {}
        self._first = [
            (step, 0)
            for number, rule in enumerate(rules)
            for step in self._steps(rule, (_Step((), False, rule=number),), True)
        ]
        self._asked: set[str] = set()
        self._naming = 0
        self._needing: dict[str, list[Condition]] = defaultdict(list)  # by a feature that each could do with
        for condition, bit in self._bits.items():
            self._asked.update(condition.barred, *condition.needed)
            if not all(map(TAGS.intersection, condition.needed)):
                self._naming |= bit
            for feature in condition.needed[0] if condition.needed else [""]:
                self._needing[feature].append(condition)
        self._met = lru_cache(maxsize=2**12)(self._conditions_met)
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._states: _States = {}
        self._start = _State(self._first, 0, self._states)
        self._word = lru_cache(maxsize=2**14)(self._word_for)
        self._opening, self._closing = (self._begin(self._met(frozenset(edge)), "", "") for edge in EDGES)

    def matches(self, sentence: Sequence[Token]) -> list[Match]:
        if len(self._states) > MOST_STATES:
            self._start_afresh()
        found = []
        word_for = self._word
        words = (self._opening, *[word_for(token.morpheme) for token in sentence], self._closing)
        threads: list[_State] = []
        for read, (word, begun) in enumerate(words, 1):
            threads = _advance(threads, word)
            threads += begun
            for state in threads:
                if state.ends:
                    for rule, marked in state.ends:
                        found.append((rule, marked << (read - state.depth), state.depth))
        return found

    def _steps(self, node: Node, then: _Steps, marks: bool) -> _Steps:
        """The steps that begin `node`, on a way that goes on with `then`."""
        if isinstance(node, Text):
            step = _Step(then, marks, node.text[-1])
            step.inflects = node.inflects
            for character in node.text[-2::-1]:
                step = _Step((step,), marks, character)
            return (step,)
        if isinstance(node, Condition):
            return (_Step(then, marks, condition=self._bits.setdefault(node, 1 << len(self._bits))),)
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
            steps = (*then, *self._steps(_ANY, steps, False))
        return steps

    def _word_for(self, morpheme: Morpheme) -> tuple[_Word, list[_State]]:
        met = self._met(tags(morpheme) | self._asked.intersection(names(morpheme)))
        return self._begin(met, morpheme.form, morpheme.base if morpheme.base != morpheme.form else "")

    def _begin(self, met: int, form: str, base: str) -> tuple[_Word, list[_State]]:
        """A word, with the threads that start at it."""
        word = _Word(met & ~self._naming, met & self._naming, form[:1], form[1:], base[:1], base[1:])
        return word, _advance([self._start], word)

    def _conditions_met(self, features: frozenset[str]) -> int:
        return sum(
            self._bits[condition]
            for condition in {each for feature in ("", *features) for each in self._needing.get(feature, ())}
            if features.isdisjoint(condition.barred) and not any(map(features.isdisjoint, condition.needed))
        )


def _advance(threads: list[_State], word: _Word) -> list[_State]:
    by_tags, by_name, initial, rest, base_initial, base_rest = word
    reached = []
    for state in threads:
        if conditions := state.conditions:
            if met := conditions & by_tags:
                reached.append(state.moves.get(met) or state.meeting(met))
            if met := conditions & by_name:
                reached.append(state.moves.get(met) or state.meeting(met))
        if characters := state.characters:
            if (spelt := characters.get(initial)) and (not rest or (spelt := spelt.on(rest))):
                reached.append(spelt.as_form)
            if base_initial in characters and (spelt := characters[base_initial].on(base_rest)):
                reached.append(spelt.as_base)
    return reached


def _by_character(items: Iterable[_Item], state: _State) -> dict[str, _Spelling]:
    groups = defaultdict(list)
    for item in items:
        groups[item[0].character].append(item)
    return {character: _Spelling(group, state) for character, group in groups.items()}
