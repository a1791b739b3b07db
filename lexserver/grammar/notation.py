"""The notation in which data/grammar/ writes a pattern, read into a tree. docs/grammar.md describes it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, NoReturn, TypeAlias

from lexserver.errors import UserError
from lexserver.grammar.features import EDGES, TAGS
from lexserver.text.japanese.script import HIRAGANA, KANJI, KATAKANA, is_kana

LONGEST_GAP = 14  # tokens
DEEPEST = 20  # brackets within brackets

_TEXT = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}、]+~?")
_PIECE = re.compile(rf"{_TEXT.pattern}|[A-Za-z]+|\[[^][]*\]|\S")
_CLOSERS = {"(": ")", "<": ">"}


class Condition(NamedTuple):
    """One whole token, which has a feature from each set in `needed`, and none in `barred`."""

    needed: tuple[frozenset[str], ...]
    barred: frozenset[str]


@dataclass(frozen=True, slots=True)
class Text:
    """Characters, however the tokeniser cuts them."""

    text: str
    inflects: bool = False


@dataclass(frozen=True, slots=True)
class Series:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Choice:
    parts: tuple["Node", ...]


@dataclass(frozen=True, slots=True)
class Context:
    """Required, but not marked."""

    part: "Node"


class Gap:
    """Up to `LONGEST_GAP` tokens that are not marked."""


Node: TypeAlias = Condition | Text | Series | Choice | Context | Gap


class Rule(NamedTuple):
    wanted: Node
    unless: Node | None  # where this overlaps a match, there is no match


class NotationError(UserError):
    def __init__(self, message: str) -> None:
        super().__init__("bad-notation", message)


class Notation:
    """Reads patterns, given the named classes and the other spellings of pieces of text."""

    def __init__(self, classes: Mapping[str, str], spellings: Mapping[str, Sequence[str]]) -> None:
        self.spellings = spellings
        longest_first = sorted(spellings, key=len, reverse=True)
        self._respelt = re.compile(f"({'|'.join(longest_first) or '(?!)'})")
        self.classes: dict[str, Node] = {}
        for name, source in classes.items():  # a class may use those above it
            self.classes[name] = _Reader(self, source).whole()

    def rule(self, source: str) -> Rule:
        wanted, *unless = (
            _Reader(self, part).whole() for part in re.split(r"\bunless\b", source, maxsplit=1)
        )
        if not all(map(_always_marks, (wanted, *unless))):
            raise NotationError(f"“{source}” can match without marking a word. Make one part required.")
        return Rule(wanted, unless[0] if unless else None)

    def text(self, written: str) -> Node:
        pieces = [piece for piece in self._respelt.split(written.rstrip("~")) if piece]
        parts: list[Node] = []
        for number, piece in enumerate(pieces, 1):
            inflects = number == len(pieces) and written.endswith("~")
            parts.append(
                Choice(tuple(Text(way, inflects) for way in (piece, *self.spellings.get(piece, ()))))
            )
        return Series(tuple(parts))


class _Reader:
    """Recursive descent over one pattern."""

    def __init__(self, notation: Notation, source: str) -> None:
        self.notation = notation
        self.source = source.strip()
        self.pieces = ["", *reversed(_PIECE.findall(source))]

    def whole(self) -> Node:
        node = self.choice(0)
        if self.pieces[-1]:
            self.fail(f"“{self.pieces[-1]}” closes nothing. Remove it, or open it")
        return node

    def choice(self, depth: int) -> Node:
        parts = [self.series(depth)]
        while self.takes("|"):
            parts.append(self.series(depth))
        return Choice(tuple(parts)) if len(parts) > 1 else parts[0]

    def series(self, depth: int) -> Node:
        parts: list[Node] = []
        while self.pieces[-1] not in ("", "|", ")", ">"):
            part = self.part(self.pieces.pop(), depth)
            parts.append(Choice((part, Series(()))) if self.takes("?") else part)
        if not parts:
            self.fail("an alternative is empty. Write “?” after a part that is optional")
        return Series(tuple(parts)) if len(parts) > 1 else parts[0]

    def part(self, piece: str, depth: int) -> Node:
        if piece in _CLOSERS:
            if depth == DEEPEST:
                self.fail("the brackets are too deep. Name a class for the inner part")
            inner = self.choice(depth + 1)
            if not self.takes(_CLOSERS[piece]):
                self.fail(f"“{piece}” is not closed. Add “{_CLOSERS[piece]}”")
            return Context(inner) if piece == "<" else inner
        if piece == "…":
            return Gap()
        if piece in EDGES:
            return Context(Condition((frozenset(piece),), frozenset()))
        if piece == "[":
            self.fail("“[” is not closed. Add “]”")
        if piece.startswith("["):
            return self.condition(piece[1:-1].split())
        if _TEXT.fullmatch(piece):
            return self.notation.text(piece)
        if piece not in self.notation.classes:
            self.fail(f"“{piece}” is not Japanese text, a sign in its place, or a class in classes.tsv")
        return self.notation.classes[piece]

    def condition(self, terms: list[str]) -> Condition:
        if not terms:
            self.fail("“[]” says nothing about its token. Give a tag, a form or a lemma")
        needed: list[frozenset[str]] = []
        barred: set[str] = set()
        for term in terms:
            if isinstance(named := self.notation.classes.get(term), Condition):
                needed += named.needed
                barred |= named.barred
                continue
            features = term.removeprefix("!").split("|")
            for feature in features:
                if not (feature in TAGS or is_kana(feature) or re.fullmatch("=.+", feature)):
                    self.fail(f"“{feature}” is not a tag, a form in kana, a =lemma, or a class of one token")
            if term.startswith("!"):
                barred.update(features)
            else:
                needed.append(frozenset(features))
        return Condition(tuple(needed), frozenset(barred if needed else (*barred, *EDGES)))

    def takes(self, sign: str) -> bool:
        return self.pieces[-1] == sign and bool(self.pieces.pop())

    def fail(self, fault: str) -> NoReturn:
        raise NotationError(f"In “{self.source}”, {fault}.")


def _always_marks(node: Node) -> bool:
    if isinstance(node, Series):
        return any(map(_always_marks, node.parts))
    if isinstance(node, Choice):
        return all(map(_always_marks, node.parts))
    return isinstance(node, Text | Condition)
