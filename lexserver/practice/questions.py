"""Making a question of six options from an item and a learner's confusions."""

from collections.abc import Iterator, Mapping
from itertools import product
from math import log
from random import Random
from typing import Any, NamedTuple, TypeVar

from lexserver.practice.balance import Balance
from lexserver.practice.confusions import Confusions
from lexserver.practice.syllabus import OPTIONS, Item, Slot, Subject, Type, is_sayable, syllabus

CANDIDATES = 14  # sets of options, from which the least telling is kept
_SHARES: dict[Type, float] = {"reading": 0.4, "form": 0.35, "meaning": 0.25}
_AGAIN = 5  # how much likelier a type of question is when it can try an old mistake again
_ASKS = {
    "reading": "Choose {0} reading of this {1}.",
    "form": "Choose how this {1} is written.",
    "meaning": "Choose {0} meaning of this {1}.",
}

Key = TypeVar("Key")


class Question(NamedTuple):
    """With all that is needed to mark and explain it, so that a test outlives the syllabus it came from."""

    type: Type
    subject: Subject
    text: str
    reading: str
    meaning: str
    hint: str
    options: list[str]
    answer: int
    kanji: list[str]  # what each piece of a reading or a form stands for
    origins: list[Any]  # each option's pieces, or the rival whose meaning it is

    @property
    def item(self) -> str:
        return self.reading if self.type == "form" else self.text

    @property
    def prompt(self) -> str:
        ask = _ASKS[self.type].format("a" if self.subject == "kanji" else "the", self.subject)
        return f"{ask} ({self.hint})" if self.hint else ask

    def shown(self) -> dict[str, Any]:
        """All that may reach a learner before they answer."""
        return {
            name: getattr(self, name) for name in ("type", "subject", "item", "prompt", "hint", "options")
        }


class Setter:
    """Sets the questions of one test. Without confusions it is the control, and draws uniformly."""

    def __init__(self, random: Random, confusions: Confusions | None) -> None:
        self._random, self._confusions, self._balance = random, confusions, Balance(random)

    def ask(self, item: Item) -> Question | None:
        kinds = {kind: _SHARES[kind] * self._urgency(item, kind) for kind in (*item.slots, "meaning")}
        for kind in self._draw(kinds, len(kinds)):
            question = self.ask_for(item, kind)
            if question and question.options[question.answer] not in question.prompt:
                return question
        return None

    def ask_for(self, item: Item, kind: Type) -> Question | None:
        drawn = self._meanings(item) if kind == "meaning" else self._grids(item, kind)
        candidates = [options for options in drawn if len(options) == OPTIONS]
        if not candidates:
            return None
        options = candidates[self._balance.choose(kind, [list(options) for options in candidates])]
        texts = self._random.sample(list(options), OPTIONS)
        hint = item.hints[kind]
        kanji = [slot.kanji for slot in item.slots.get(kind, ())]
        answer, origins = texts.index(next(iter(options))), [options[text] for text in texts]
        return Question(
            kind, item.subject, item.text, item.reading, item.meaning, hint, texts, answer, kanji, origins
        )

    def _urgency(self, item: Item, kind: Type) -> float:
        slots = item.slots.get(kind, ())
        erred = self._confusions and any(self._confusions.has_mistaken(kind, slot) for slot in slots)
        return _AGAIN if erred else 1

    def _meanings(self, item: Item) -> Iterator[dict[str, Any]]:
        weights = {rival: rival.weight if self._confusions else 1 for rival in item.rivals}
        for _ in range(CANDIDATES):
            yield {item.gloss: None} | {rival.gloss: rival for rival in self._draw(weights, OPTIONS - 1)}

    def _grids(self, item: Item, kind: Type) -> Iterator[dict[str, Any]]:
        """Two pieces of one kanji by three of another: every option is then as central as the next.

        All candidates share the first wrong piece drawn, so balancing does not undo the learner's model.
        That draw favours the likeliest, while the others bring variety.
        """
        slots = item.slots[kind]
        pools = {at: self._pool(kind, slot) for at, slot in enumerate(slots) if slot.wrong}
        every = {(at, piece): chance**2 for at, pool in pools.items() for piece, chance in pool.items()}
        for first, anchor in self._draw(every, 3):
            others, found = [at for at in pools if at != first], False
            for _ in range(CANDIDATES):
                columns = [[slot.right] for slot in slots]
                width = self._random.choice((2, 3)) if others else OPTIONS
                columns[first] += self._beside(kind, anchor, pools[first], width - 1)
                if others:
                    second = self._random.choice(others)
                    [lead] = self._draw(pools[second], 1)
                    columns[second] += self._beside(kind, lead, pools[second], OPTIONS // width - 1)
                options = {"".join(pieces): pieces for pieces in product(*columns)}
                if len(options) == OPTIONS and all(_is_fair(text, item, kind) for text in list(options)[1:]):
                    found = True
                    yield options
            if found:
                return

    def _beside(self, kind: Type, lead: str, pool: dict[str, float], count: int) -> list[str]:
        """A wrong piece and others. Half the time kanji gather round it, so that it is the typical one."""
        if count == 1:
            return [lead]
        rest = {piece: chance for piece, chance in pool.items() if piece != lead}
        if kind == "form" and self._random.random() < 0.5:
            rest = {piece: (1 + syllabus().likeness_of(lead, piece)) ** 2 for piece in rest}
        return [lead, *self._draw(rest, count - 1)]

    def _pool(self, kind: Type, slot: Slot) -> dict[str, float]:
        if self._confusions is None:
            return dict.fromkeys(slot.wrong, 1)
        chances = self._confusions.distribution(kind, slot.kanji)
        return {piece: chances[piece] for piece in slot.wrong}

    def _draw(self, weights: Mapping[Key, float], count: int) -> list[Key]:
        """Without replacement, as the first arrivals in a race of exponential clocks."""
        uniform = self._random.random
        times = {key: -log(1 - uniform()) / weight for key, weight in weights.items()}
        return sorted(times, key=times.__getitem__)[:count]


def _is_fair(text: str, item: Item, kind: Type) -> bool:
    if text in item.also_right or text in syllabus().offensive:
        return False
    return kind == "form" or is_sayable(text) or not is_sayable(item.reading)
