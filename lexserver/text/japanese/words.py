"""Dictionary words and expressions in a sentence, found through their inflections.

UniDic cuts finer than a dictionary does, so the longest run of tokens that is likely to be an entry is taken.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from msgspec import Struct

from lexserver.text.japanese.candidates import FUNCTION, GRAMMATICAL, Morphemes
from lexserver.text.japanese.jmdict import Entry, Sense
from lexserver.text.japanese.runs import Single, context_clues, followed_by, longer_runs, single, weigh
from lexserver.text.japanese.tokeniser import Token

# The index that the weights come from often passes over a phrase such as 役に立つ, and a reader wants it.
LEAST_PHRASE_ODDS = -1.2
_HOPELESS = -5  # no context makes up for such odds

NUMBER = "名詞-数詞"
_AFTER_NUMBERS = ("ctr", "suf", "n-suf")
_ENDINGS = frozenset(
    {"ます", "た", "ない", "ず", "れる", "られる", "せる", "させる", "たい", "たがる", "まい"}
)
_CONTRACTED = frozenset({"てる", "ちゃう", "とく", "てく", "ちまう"})
_LINKS = frozenset({"て", "ば", "たり"})
_MAY_INFLECT = _ENDINGS | _CONTRACTED | _LINKS | {"だ", "居る", "無い"}


class Word(Struct, frozen=True, gc=False):
    start: int
    end: int
    entry: Entry | None
    tokens: list[Token]  # with those of its inflection
    stem: int  # how many of them spell the entry: two of 作り, 上げ, られ and た
    form: str  # cleaned
    place: int = 0  # in its sentence's `wording`

    @property
    def lemma(self) -> str:
        first = self.tokens[0].morpheme
        if self.entry is None or (first.pos == NUMBER and self.stem == 1):  # JMdict heads 百 as １００
            return first.base
        is_particle = not GRAMMATICAL.isdisjoint(self.entry.senses[0].pos)
        return self.entry.readings[0].text if is_particle else self.entry.headword  # の, not 乃

    @property
    def is_function(self) -> bool:
        """A particle or an auxiliary, or what does the work of one, as について does."""
        return self.tokens[0].morpheme.pos.startswith(FUNCTION)


class Expression(NamedTuple):
    entry: Entry
    words: list[Word]  # without any that interrupt it


class _Match(NamedTuple):
    """Several tokens that are one entry."""

    entry: Entry
    end: int
    gap: range
    is_phrase: bool


class _Sentence:
    def __init__(self, tokens: list[Token]) -> None:
        self.tokens = tokens
        self.run = tuple([token.morpheme for token in tokens])
        self.places = list(accumulate([len(each.form) for each in self.run], initial=0))
        self.singles = list(map(single, self.run))
        self.expressions: list[Expression] = []
        self._matches: dict[int, list[_Match]] = {}

    def words(self, start: int, limit: int, *, in_phrase: bool = False) -> Iterator[Word]:
        """Those that start before `limit`. The last one's inflection may go beyond it."""
        tokens, run, singles = self.tokens, self.run, self.singles
        length = len(run)
        while start < limit:
            first = singles[start]
            is_alone = start + 1 == length or not (first.stems and followed_by(first, singles[start + 1]))
            match = None if is_alone else self._longest(start, limit, in_phrase)
            stem = end = match.end if match else start + 1
            while end < length and run[end].lemma in _MAY_INFLECT and _inflects(run, end):
                end += 1
            if end > stem:
                # An expression may begin among the endings, as なければならない does.
                end = next(
                    (at for at in range(stem, end) if any(one.end > end for one in self.matches(at))), end
                )
            if match and match.is_phrase:
                parts = list(self.words(start, stem, in_phrase=True))
                skipped = {tokens[at].start for at in match.gap}
                self.expressions.append(
                    Expression(match.entry, [one for one in parts if one.start not in skipped])
                )
                yield from parts
                end = max(end, tokens.index(parts[-1].tokens[-1], start) + 1)
            elif match or first.is_word:
                entry, own = match.entry if match else first.entry, tokens[start:end]
                form = run[start].form if len(own) == 1 else "".join([each.form for each in run[start:end]])
                word = Word(own[0].start, own[-1].end, entry, own, stem - start, form, self.places[start])
                if entry and not in_phrase and (is_expression(entry) if match else _is_set_word(first)):
                    self.expressions.append(Expression(entry, [word]))
                yield word
            start = end

    def matches(self, start: int) -> list[_Match]:
        """The entries of several tokens that start here and are likely enough, shortest first."""
        if start not in self._matches:
            self._matches[start] = found = []
            for run, end, gap in longer_runs(self.singles, start):
                entry, morphemes = run.entry, run.morphemes
                if (
                    entry
                    and run.score > _HOPELESS
                    and (not gap or (morphemes[-1].inflection and "exp" in entry.pos))
                    and not _cuts_number(self.run, start, end, entry)
                ):
                    odds = run.score + weigh(context_clues(self.singles, start, end, entry))
                    if odds > LEAST_PHRASE_ODDS:
                        is_phrase = _is_phrase(morphemes, gap) and is_expression(entry)
                        if odds > 0 or (is_phrase and not morphemes[0].pos.startswith(FUNCTION)):
                            found.append(_Match(entry, end, gap, is_phrase))
        return self._matches[start]

    def _longest(self, start: int, limit: int, in_phrase: bool) -> _Match | None:
        for match in reversed(self.matches(start)):
            if match.end <= limit and not (
                match.is_phrase if in_phrase else self._hides_phrase(start, match.end)
            ):
                return match
        return None

    def _hides_phrase(self, start: int, end: int) -> bool:
        """ような気がする is listed too, but it is 気がする that there is to learn."""
        run = self.run
        if end - start < 4 or not run[start].pos.startswith((*FUNCTION, "形状詞-助動詞語幹")):
            return False
        nouns = (
            at for at in range(start + 1, end) if run[at].pos.startswith("名詞") and run[at].lemma != "事"
        )
        return any(each.end == end and each.is_phrase for at in nouns for each in self.matches(at))


def find_words(sentence: list[Token]) -> list[Word]:
    """In order. Punctuation is left out, and an expression such as 気がする comes as its several words."""
    return parse(sentence)[0]


def parse(sentence: list[Token]) -> tuple[list[Word], list[Expression]]:
    cut = _Sentence(sentence)
    return list(cut.words(0, len(sentence))), cut.expressions


def wording(sentence: list[Token]) -> str:
    """Its cleaned text, without white space."""
    return "".join([token.morpheme.form for token in sentence])


def is_expression(entry: Entry) -> bool:
    return any(map(_is_set, entry.senses))


def _is_set(sense: Sense) -> bool:
    return "exp" in sense.pos or "four-character idiom" in sense.notes


@lru_cache(maxsize=2**13)
def _is_set_word(token: Single) -> bool:
    """空気 and 草 are expressions only in a rare sense, and です only in name."""
    return token.entry is not None and _is_set(token.entry.senses[0]) and token.entry.headword != "です"


def _inflects(run: Morphemes, at: int) -> bool:
    """Whether this token is an ending of the word before it."""
    before, token = run[at - 1], run[at]
    if token.pos == "助動詞":
        if token.form == "な":
            return before.pos.startswith(("形状詞", "接尾辞-形状詞的")) or before.pos.endswith("形状詞可能")
        return bool(before.inflection) and (token.lemma in _ENDINGS or token.lemma in _CONTRACTED)
    if token.lemma == "居る":
        return before.lemma == "て" and before.pos == "助詞-接続助詞"
    if token.lemma == "無い":
        return before.inflection == "形容詞" and before.conjugation.startswith("連用形")
    return token.lemma in _LINKS and bool(before.inflection) and token.pos.startswith("助詞")


def _cuts_number(run: Morphemes, start: int, end: int, entry: Entry) -> bool:
    """There is no 三人 in 二十三人, and no 人目 (ひとめ) in 十七人目."""
    if end < len(run) and run[end - 1].pos == run[end].pos == NUMBER:
        return True
    if not start or run[start - 1].pos != NUMBER:
        return False
    first = run[start].pos
    return first == NUMBER or (first.startswith("接尾辞") and entry.pos.isdisjoint(_AFTER_NUMBERS))


def _is_phrase(run: Morphemes, gap: range) -> bool:
    """Whether its parts are words in their own right, as in 手に入れる and には but not について."""
    particles = [each.pos.startswith("助詞") for each in run]
    if gap or all(particles):
        return True
    joints = (each.pos in ("助詞-格助詞", "助詞-係助詞") for each in run[1:-1])
    return not run[0].pos.startswith(FUNCTION) and not particles[-1] and any(joints)
