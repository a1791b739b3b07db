"""Dictionary words and expressions in a sentence, found through their inflections.

UniDic cuts finer than a dictionary does, so each run of tokens that spells an entry is weighed by a logistic
model (trainers/japanese_words.py), and the longest that passes is taken.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from lexserver import paths
from lexserver.cache import once
from lexserver.tables import read_table
from lexserver.text.japanese import candidates
from lexserver.text.japanese.candidates import FUNCTION, GRAMMATICAL, NOT_A_WORD, Run, Spelling
from lexserver.text.japanese.jmdict import Entry
from lexserver.text.japanese.tokeniser import Morpheme, Token

WEIGHTS = paths.DATA / "japanese" / "word-weights.tsv"
# The index that the weights come from often passes over a phrase such as 役に立つ, and a reader wants it.
LEAST_PHRASE_ODDS = -1.2
LONGEST_GAP = 3  # tokens of adverbs inside an expression

_ENDINGS = frozenset(
    {"ます", "た", "ない", "ず", "れる", "られる", "せる", "させる", "たい", "たがる", "まい"}
)
_CONTRACTED = frozenset({"てる", "ちゃう", "とく", "てく", "ちまう"})
_LINKS = frozenset({"て", "ば", "たり"})
_PERSON = "名詞-固有名詞-人名"


class Word(NamedTuple):
    start: int
    end: int
    entry: Entry | None
    tokens: list[Token]  # with those of its inflection
    stem: int  # how many of them spell the entry: two of 作り, 上げ, られ and た

    @property
    def form(self) -> str:
        return "".join(token.morpheme.form for token in self.tokens)

    @property
    def lemma(self) -> str:
        if self.entry is None:
            return self.tokens[0].morpheme.base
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
    entry: Entry
    end: int
    gap: range = range(0)


class _Weighed(NamedTuple):
    stems: tuple[Spelling, ...]
    entry: Entry | None
    score: float


def find_words(sentence: list[Token]) -> list[Word]:
    """In order. Punctuation is left out, and an expression such as 気がする comes as its several words."""
    return parse(sentence)[0]


def parse(sentence: list[Token]) -> tuple[list[Word], list[Expression]]:
    run = tuple(token.morpheme for token in sentence)
    matches = [_matches(run, start) for start in range(len(run))]
    words: list[Word] = []
    expressions = []
    for start, stem, end, match in _cut(run, matches, 0, len(run), whole=True):
        if match and _is_phrase(run, start, match):
            parts = list(_cut(run, matches, start, stem, whole=False))
            parts[-1] = (*parts[-1][:2], end, parts[-1][3])
            own = [_word(sentence, *part) for part in parts]
            words += own
            own = [word for word, part in zip(own, parts, strict=True) if part[0] not in match.gap]
        else:
            own = [_word(sentence, start, stem, end, match)]
            words += own
        if match and is_expression(match.entry, stem - start):
            expressions.append(Expression(match.entry, own))
    return words, expressions


def is_expression(entry: Entry, tokens: int) -> bool:
    """空気 and 草 are expressions only in a rare sense, and です only in name."""
    if tokens == 1 and entry.headword == "です":
        return False
    senses = entry.senses if tokens > 1 else entry.senses[:1]
    return any("exp" in sense.pos or "four-character idiom" in sense.notes for sense in senses)


def _word(sentence: list[Token], start: int, stem: int, end: int, match: _Match | None) -> Word:
    tokens = sentence[start:end]
    return Word(tokens[0].start, tokens[-1].end, match.entry if match else None, tokens, stem - start)


def _cut(
    run: Run, matches: list[list[_Match]], start: int, limit: int, *, whole: bool
) -> Iterator[tuple[int, int, int, _Match | None]]:
    """Each word's first token, the ends of its stem and of its inflection, and its match."""
    while start < limit:
        match = None
        for each in matches[start]:
            if whole and _hides_phrase(run, matches, start, each):
                continue
            if whole or (each.end <= limit and not _is_phrase(run, start, each)):
                match = each
        stem = end = match.end if match else start + 1
        while end < limit and _inflects(run, end):
            end += 1
        # An expression may begin among the endings, as なければならない does.
        if end > stem:
            end = next((at for at in range(stem, end) if matches[at] and matches[at][-1].end > end), end)
        if match or (run[start].form[0].isalnum() and not run[start].pos.startswith(NOT_A_WORD)):
            yield start, stem, end, match
        start = end


def _hides_phrase(run: Run, matches: list[list[_Match]], start: int, match: _Match) -> bool:
    """ような気がする is listed too, but it is 気がする that there is to learn."""
    if match.end - start < 4 or not run[start].pos.startswith((*FUNCTION, "形状詞-助動詞語幹")):
        return False
    nouns = (
        at for at in range(start + 1, match.end) if run[at].pos.startswith("名詞") and run[at].lemma != "事"
    )
    return any(each.end == match.end and _is_phrase(run, at, each) for at in nouns for each in matches[at])


def _inflects(run: Run, at: int) -> bool:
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


def _is_phrase(run: Run, start: int, match: _Match) -> bool:
    """Whether its parts are words in their own right, as in 手に入れる and には but not について."""
    if match.end - start < 2 or not is_expression(match.entry, 2):
        return False
    particles = [each.pos.startswith("助詞") for each in run[start : match.end]]
    if match.gap or all(particles):
        return True
    joints = (each.pos in ("助詞-格助詞", "助詞-係助詞") for each in run[start + 1 : match.end - 1])
    return not run[start].pos.startswith(FUNCTION) and not particles[-1] and any(joints)


def _matches(run: Run, start: int) -> list[_Match]:
    """The entries that start at this token and pass, shortest first."""
    stems, entry, _ = _weigh(run[start : start + 1])
    found = [_Match(entry, start + 1)] if entry else []
    weights = _weights()
    for part, end, gap in runs(run, start) if stems else ():
        _, entry, score = _weigh(part)
        if entry and (not gap or (part[-1].inflection and "exp" in entry.pos)):
            before, after = run[start - 1] if start else None, run[end] if end < len(run) else None
            clues = candidates.context_clues(before, part, after, entry)
            match = _Match(entry, end, gap)
            odds = score + sum([weights.get(clue, 0) for clue in clues])
            is_lexical = not part[0].pos.startswith(FUNCTION) and _is_phrase(run, start, match)
            if odds > (LEAST_PHRASE_ODDS if is_lexical else 0):
                found.append(match)
    return found


def runs(run: Run, start: int) -> Iterator[tuple[Run, int, range]]:
    """Each longer run from here that may spell an entry, where it ends, and the adverbs that it skips."""
    part, gap = run[start : start + 1], range(0)
    end = start + 1
    while end < len(run) and not run[end].pos.startswith(NOT_A_WORD):
        longer = (*part, run[end])
        stems, entry, _ = _weigh(longer)
        if entry:
            yield longer, end + 1, gap
        if stems:
            part, end = longer, end + 1
        elif entry or gap or len(part) < 2 or not (gap := _adverbs(run, start, end)):
            return
        else:
            end = gap.stop


def _adverbs(run: Run, start: int, at: int) -> range:
    """Those that stand between a noun's particle and its verb: 気が全然しない, 手にうまく入れた."""
    end = at
    if run[at - 1].pos.startswith("助詞") and run[start].pos.startswith(("名詞", "接頭辞")):
        while end < min(len(run), at + LONGEST_GAP) and _is_adverbial(run[end - 1], run[end]):
            end += 1
    return range(at, end)


def _is_adverbial(before: Morpheme, token: Morpheme) -> bool:
    if token.form in ("に", "と", "も", "は"):
        return before.pos.startswith(("副詞", "形状詞", "助詞-格助詞"))
    is_adjective = token.inflection == "形容詞" and token.form.endswith("く")
    return is_adjective or token.pos.startswith(("副詞", "形状詞-一般"))


@lru_cache(maxsize=2**16)
def _weigh(run: Run) -> _Weighed:
    """The likeliest entry for these tokens, out of context."""
    if run[0].pos.startswith(NOT_A_WORD):
        return _Weighed((), None, 0)
    stems, keys = spelt(run)
    if not keys or (len(run) == 1 and run[0].pos.startswith(_PERSON)):
        return _Weighed(stems, None, 0)
    weights = _weights()
    scored = [
        (sum([weights.get(clue, 0) for clue in each.clues]), -place, each.entry)
        for place, each in enumerate(candidates.candidates(run, keys))
    ]
    score, _, entry = max(scored, default=(0, 0, None))
    return _Weighed(stems, entry, score)


def spelt(run: Run) -> tuple[tuple[Spelling, ...], list[Spelling]]:
    stems = _weigh(run[:-1]).stems if len(run) > 1 else (("", candidates.AS_WRITTEN),)
    return candidates.extended(stems, run[-1])


@once
def _weights() -> dict[str, float]:
    return {row["clue"]: float(row["weight"]) for row in read_table(WEIGHTS)}
