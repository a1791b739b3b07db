"""Queries: a plain phrase, or the subset of CQL that docs/explore.md describes."""

import math
import re
import time
from itertools import product

import numpy as np
import regex

from lexserver.arrays import Array
from lexserver.corpus.index import Attribute, CorpusIndex
from lexserver.corpus.languages import language_of
from lexserver.corpus.languages.base import Typed
from lexserver.corpus.matching import Step, any_word
from lexserver.corpus.terms import JOINTS, MAX_GAP, SHORTEST_GAPS
from lexserver.errors import UserError
from lexserver.text.english.words import POSSESSIVE, REFLEXIVE

MAX_REPEAT = 30
MAX_ALTERNATIVES = 32
MAX_STEPS = 200  # over all alternatives
MAX_DEPTH = 20
MAX_UNROLLED = 5000  # copies that a regular expression's repeats make of any part of it
REGEX_SECONDS = 2.0  # for all of a query's regular expressions

ATTRIBUTES = {"word": "form", "form": "form", "lc": "spelling", "lemma": "lemma", "hw": "lemma"}
ATTRIBUTES |= {"pos": "pos", "upos": "pos", "tag": "tag", "xpos": "tag", "term": "term"}
_REPEATS = {"?": (0, 1), "*": (0, MAX_REPEAT), "+": (1, MAX_REPEAT)}
_LEXEME = re.compile(r"""\s*("(?:[^"\\]|\\.)*"|\{[\d, ]*\}|!?==?|%c|within\s*(?:<s\s*/>|s\b)|[^\W_]+|\S)""")
_LOOKS_LIKE_CQL = re.compile(r'\[|^[\s(_\d{},?*+]*"|^[\s_]*_[{?*+]')
_CURLY_QUOTES = str.maketrans("“”„", '"""')
_REGEX_REPEAT = re.compile(r"([)}]?)(?:\+|\{(\d+))")
# Recursion, fuzzy matching and verbose mode have costs that cannot be read from the repeats.
_EXOTIC = re.compile(r"\(\?(?![:=!>]|<[=!]|-?i[:)])|(?<![\\pPN])\{[^}]*[a-z]")

Sequences = list[list[Step]]


def compile_query(index: CorpusIndex, query: str) -> Sequences:
    """The alternative sequences of steps that a query stands for."""
    straight = query.translate(_CURLY_QUOTES).strip()
    if quoted_phrase := re.fullmatch(r'"(\w[\w\'’-]*(?: [\w\'’-]+)+)"', straight):
        straight = query = quoted_phrase[1]  # as search engines take it; no token holds a space
    if _LOOKS_LIKE_CQL.search(straight):
        return _Parser(index, straight).query()
    typed = language_of(query).typed(query, index.spelling.ids)
    if not (steps := [_plain_step(index, token) for token in typed]):
        raise UserError("empty-query", 'Type a word, a phrase, or a query such as [lemma="tell"] [] "time".')
    return [steps]


def pattern_query(parts: list[str]) -> str:
    """CQL for terms and joints. A joint may also be an exact gap, such as `_{2}`."""
    gaps = {mark: f"_{{{SHORTEST_GAPS[joint]},{MAX_GAP}}}" for mark, joint in JOINTS.items()}
    escaped = (re.sub(r'["\\]', r"\\\g<0>", part) for part in parts)
    return " ".join(
        gaps.get(part) or (part if part.startswith("_{") else f'[term=="{part}"]') for part in escaped
    )


def _plain_step(index: CorpusIndex, typed: Typed) -> Step:
    form = typed.form
    if form in JOINTS:
        return Step(any_word(index), SHORTEST_GAPS[JOINTS[form]], MAX_GAP)
    word = form.lower()
    accepts = index.spelling.words_with(word) | index.lemma.words_with(typed.lemma)
    if word in (POSSESSIVE, REFLEXIVE):
        accepts |= index.term.words_with(word)
    return Step(accepts)


class _Parser:
    """Recursive descent. Conditions become masks over words as they are read."""

    def __init__(self, index: CorpusIndex, query: str) -> None:
        self._index = index
        self._lexemes = [(match[1], match.start(1)) for match in _LEXEME.finditer(query)] + [("", len(query))]
        self._at = self._depth = 0
        self._seconds = REGEX_SECONDS

    def query(self) -> Sequences:
        sequences = self._alternatives()
        if self._next.startswith("within"):  # every match is within a sentence anyway
            self._take()
        self._accept(";")
        if self._next:
            raise self._expected('a token, such as [lemma="go"] or "went"')
        return sequences

    def _alternatives(self) -> Sequences:
        sequences = self._sequence()
        while self._accept("|"):
            sequences = _limited(sequences + self._sequence())
        return sequences

    def _sequence(self) -> Sequences:
        sequences = self._item()
        while self._next[:1] in ("[", '"', "(", "_"):
            sequences = _limited([left + right for left, right in product(sequences, self._item())])
        return sequences

    def _item(self) -> Sequences:
        if not self._accept("("):
            return [[Step(self._token(), *self._repeat())]]
        self._nest()
        group = self._alternatives()
        self._close(")")
        least, most = self._repeat()
        if all(len(steps) == 1 and steps[0][1:] == (1, 1) for steps in group):
            return [[Step(np.logical_or.reduce([steps[0].accepts for steps in group]), least, most)]]
        repeated: Sequences = [[]]
        sequences: Sequences = [[]] if least == 0 else []
        for times in range(1, most + 1):
            repeated = _limited([left + right for left, right in product(repeated, group)])
            sequences = _limited(sequences + repeated) if times >= least else sequences
        return sequences

    def _token(self) -> Array:
        if self._accept("_"):
            return any_word(self._index)
        if self._next.startswith('"'):
            return self._value(self._index.form, literal=False)
        if not self._accept("["):
            raise self._expected('a token, such as [lemma="go"] or "went"')
        self._nest()
        accepts = np.ones(len(self._index.word_counts), bool) if self._next == "]" else self._either()
        self._close("]")
        return accepts

    def _repeat(self) -> tuple[int, int]:
        if self._next in _REPEATS:
            return _REPEATS[self._take()]
        if not self._next.startswith("{"):
            return 1, 1
        bounds = re.fullmatch(r"\{(\d{0,2})(,?)(\d{0,2})\}", self._next.replace(" ", ""))
        least = int(bounds[1] or 0) if bounds else -1
        most = (int(bounds[3] or MAX_REPEAT) if bounds[2] else least) if bounds else -1
        if not 0 <= least <= most <= MAX_REPEAT or not most or (bounds and bounds[3] and not bounds[2]):
            raise self._expected(f"a repeat such as {{2}} or {{0,3}}, of at most {MAX_REPEAT}")
        self._take()
        return least, most

    def _either(self) -> Array:
        accepts = self._both()
        while self._accept("|"):
            accepts = accepts | self._both()
        return accepts

    def _both(self) -> Array:
        accepts = self._condition()
        while self._accept("&"):
            accepts = accepts & self._condition()
        return accepts

    def _condition(self) -> Array:
        negated = False
        while self._accept("!"):
            negated = not negated
        if self._accept("("):
            self._nest()
            accepts = self._either()
            self._close(")")
            return accepts ^ negated
        if self._next not in ATTRIBUTES:
            raise self._expected("word, lc, lemma, pos, tag or term")
        attribute = getattr(self._index, ATTRIBUTES[self._take()])
        if self._next not in ("=", "==", "!=", "!=="):
            raise self._expected("= or !=")
        operator = self._take()
        return self._value(attribute, literal=operator.endswith("==")) ^ (negated != operator.startswith("!"))

    def _value(self, attribute: Attribute, literal: bool) -> Array:
        if len(self._next) < 2 or not self._next.startswith('"'):
            raise self._expected("a value between double quotes")
        value = self._take()[1:-1]
        if literal:
            value = re.sub(r"\\(.)", r"\1", value)
        if self._accept("%c"):
            value = f"(?i:{regex.escape(value) if literal else value})"
        elif literal or value.isalnum():
            return attribute.words_with(value)
        started = time.thread_time()
        accepts = _matching(attribute, value, self._seconds)
        self._seconds -= time.thread_time() - started
        return accepts

    @property
    def _next(self) -> str:
        return self._lexemes[self._at][0]

    def _take(self) -> str:
        self._at += 1
        return self._lexemes[self._at - 1][0]

    def _accept(self, lexeme: str) -> bool:
        return self._next == lexeme and bool(self._take())

    def _nest(self) -> None:
        self._depth += 1
        if self._depth > MAX_DEPTH:
            raise UserError("bad-query", f"Brackets can be nested at most {MAX_DEPTH} deep.")

    def _close(self, bracket: str) -> None:
        if not self._accept(bracket):
            raise self._expected(bracket)
        self._depth -= 1

    def _expected(self, wanted: str) -> UserError:
        lexeme, offset = self._lexemes[self._at]
        found = f"“{lexeme}” stands there" if lexeme else "the query ends"
        return UserError("bad-query", f"Expected {wanted} at character {offset + 1}, but {found}.")


def _limited(sequences: Sequences) -> Sequences:
    if len(sequences) > MAX_ALTERNATIVES or sum(map(len, sequences)) > MAX_STEPS:
        raise UserError("query-too-costly", "This query has too many alternatives. Ask for fewer at once.")
    return sequences


def _matching(attribute: Attribute, expression: str, seconds: float) -> Array:
    """The words whose value is, as a whole, a match for a regular expression."""
    text, starts = attribute.lines
    matched = np.zeros(len(attribute.values), bool)
    deadline = time.thread_time() + seconds

    def left() -> float:
        if (remaining := deadline - time.thread_time()) <= 0:
            raise TimeoutError
        return remaining

    syntax = re.sub(r"\\[^pPN]", "x", expression)  # an escaped bracket is only a letter
    if exotic := _EXOTIC.search(syntax):
        advice = f"A regular expression here cannot use “{exotic[0]}…”. Use plain groups and repeats."
        raise UserError("bad-query", advice)
    try:
        if _unrolled(syntax) > MAX_UNROLLED:
            raise TimeoutError
        whole = regex.compile(expression, cache_pattern=False)
        # One scan is far quicker than a call for each value. A hit may span lines, so it is checked.
        scan = regex.compile(rf"(?m)^(?=(?:{expression})$)", cache_pattern=False)
        hits = [hit.start() for hit in scan.finditer(text, timeout=left())]
        for value in np.searchsorted(starts, hits).tolist():
            matched[value] = bool(whole.fullmatch(attribute.values[value], timeout=left()))
    except (regex.error, RecursionError) as error:
        raise UserError("bad-query", f"“{expression}” is not a regular expression: {error}.") from None
    except TimeoutError:
        raise UserError("query-too-costly", f"“{expression}” would take too long. Simplify it.") from None
    return matched[attribute.of_word]


def _unrolled(expression: str) -> int:
    """The compiler copies what must repeat, with no limit on memory. All groups count as nested."""
    copies = [(group, int(least or 1) + 1) for group, least in _REGEX_REPEAT.findall(expression)]
    single = max((count for group, count in copies if not group), default=1)
    return single * math.prod(count for group, count in copies if group)
