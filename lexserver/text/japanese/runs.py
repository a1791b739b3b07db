"""Runs of tokens that spell JMdict entries, each weighed by a logistic model (trainers/japanese_words.py)."""

from collections.abc import Iterator
from functools import lru_cache
from sys import intern

from lexserver import paths
from lexserver.cache import once
from lexserver.tables import read_table
from lexserver.text.japanese import candidates
from lexserver.text.japanese.candidates import AS_WRITTEN, NOT_A_WORD, Spelling
from lexserver.text.japanese.jmdict import Entry
from lexserver.text.japanese.tokeniser import Morpheme
from lexserver.text.japanese.trie import ROOT

WEIGHTS = paths.DATA / "japanese" / "word-weights.tsv"
LONGEST_GAP = 3  # tokens of adverbs inside an expression

_NO_GAP = range(0)
_PERSON = "名詞-固有名詞-人名"


class Run:
    """Some tokens, and their likeliest entry out of context."""

    __slots__ = ("entry", "keys", "morphemes", "score", "stems")

    def __init__(self, morphemes: tuple[Morpheme, ...], stems: list[Spelling], keys: list[Spelling]) -> None:
        self.morphemes, self.stems, self.keys = morphemes, stems, keys
        self.entry: Entry | None = None
        self.score = 0.0
        found = candidates.candidates(morphemes, keys) if keys else []
        if len(found) == len(morphemes) == 1:
            self.entry = found[0].entry
        elif found:
            scores = [weigh(candidates.clues(morphemes, each)) for each in found]
            self.score = max(scores)
            self.entry = found[scores.index(self.score)].entry


class Single(Run):
    """A run of one token."""

    __slots__ = ("is_word", "spellings", "tag")

    def __init__(self, morpheme: Morpheme) -> None:
        is_mark = morpheme.pos.startswith(NOT_A_WORD)
        self.spellings = [] if is_mark else candidates.spellings(morpheme)
        self.tag = intern(candidates.word_class(morpheme))
        stems, keys = candidates.extended([("", AS_WRITTEN, ROOT)], self.spellings)
        super().__init__((morpheme,), stems, [] if morpheme.pos.startswith(_PERSON) else keys)
        self.is_word = not is_mark and (morpheme.form[0].isalnum() or self.entry is not None)


single = lru_cache(maxsize=2**14)(Single)


@lru_cache(maxsize=2**15)
def followed_by(run: Run, token: Single) -> Run | None:
    """None if no entry is spelt so, or starts so."""
    stems, keys = candidates.extended(run.stems, token.spellings)
    return Run(run.morphemes + token.morphemes, stems, keys) if stems or keys else None


def longer_runs(tokens: list[Single], start: int) -> Iterator[tuple[Run, int, range]]:
    """Each longer run from here that spells an entry, where it ends, and the adverbs that it skips."""
    run: Run = tokens[start]
    gap, end, length = _NO_GAP, start + 1, len(tokens)
    while end < length and run.stems:
        if longer := followed_by(run, tokens[end]):
            run, end = longer, end + 1
            if run.entry:
                yield run, end, gap
        elif gap or end - start < 2 or not (gap := _adverbs(tokens, start, end)):
            return
        else:
            end = gap.stop


def context_clues(tokens: list[Single], start: int, end: int, entry: Entry) -> list[str]:
    """What stands around several tokens tells whether they are one word: ところで, or ところ and で."""
    left, right = tokens[start - 1].tag if start else "", tokens[end].tag if end < len(tokens) else ""
    return [
        f"{left}|{tokens[start].tag}",
        f"{tokens[end - 1].tag}||{right}",
        f"{entry.id} after {left}",
        f"{entry.id} before {right}",
    ]


def weigh(clues: list[str]) -> float:
    """Log odds."""
    return sum(filter(None, map(_weights().get, clues)))


def _adverbs(tokens: list[Single], start: int, at: int) -> range:
    """Those that stand between a noun's particle and its verb: 気が全然しない, 手にうまく入れた."""
    end = at
    if tokens[at - 1].tag.endswith("助詞") and tokens[start].tag.startswith(("名詞", "接頭辞")):
        limit = min(len(tokens), at + LONGEST_GAP)
        while end < limit and _is_adverbial(tokens[end - 1].morphemes[0], tokens[end].morphemes[0]):
            end += 1
    return range(at, end)


def _is_adverbial(before: Morpheme, token: Morpheme) -> bool:
    if token.form in ("に", "と", "も", "は"):
        return before.pos.startswith(("副詞", "形状詞", "助詞-格助詞"))
    is_adjective = token.inflection == "形容詞" and token.form.endswith("く")
    return is_adjective or token.pos.startswith(("副詞", "形状詞-一般"))


@once
def _weights() -> dict[str, float]:
    return {row["clue"]: float(row["weight"]) for row in read_table(WEIGHTS)}
