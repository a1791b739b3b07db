"""The few changes that would help a composition most, each shown on its own sentences."""

import math
from collections.abc import Callable, Iterator
from itertools import pairwise

from lexserver import paths
from lexserver.cache import once
from lexserver.grammar.patterns import LEVELS, patterns
from lexserver.tables import read_table
from lexserver.text.japanese.words import wording
from lexserver.writing.composition import Composition
from lexserver.writing.features import Features, difficulty, grammar, vocabulary
from lexserver.writing.scale import scale
from lexserver.writing.sentence import Sentence
from lexserver.writing.style import Note

MOST_CHANGES = 3
_LONG_SENTENCE = 50  # words
_QUOTED = 24  # characters
_ADVERBS = ("よく", "ごく", "悪く")  # which the adjectives that we offer cannot replace
_LINKS = {
    "だから": "ので",
    "ですから": "ので",
    "でも": "が",
    "しかし": "が",
    "そして": "て",
    "それから": "てから",
}


def changes(composition: Composition, features: Features, level: str, notes: list[Note]) -> list[Note]:
    """Mistakes first, and then what lies furthest below the next level's usual."""
    aim = min(LEVELS.index(level) + 1, len(LEVELS) - 1)
    weights, usual = scale().weights, scale().typical[aim]
    ways: list[tuple[float, Callable[[Composition, int], Iterator[Note]]]] = [
        (weights.grammar * (usual.grammar - features.grammar), _richer_grammar),
        (weights.vocabulary * (usual.vocabulary - features.vocabulary), _richer_words),
        (weights.sentences * (usual.sentences - features.sentences), _joined_sentences),
    ]
    growth = [
        note
        for _, way in sorted(ways, key=lambda one: -one[0])
        if (note := next(way(composition, aim), None)) is not None
    ]
    first_of_kind = {note.kind: note for note in reversed([*notes, *_split_sentences(composition)])}
    mistakes = list(reversed(first_of_kind.values()))
    return [*mistakes[: MOST_CHANGES - bool(growth)], *growth][:MOST_CHANGES]


def _richer_grammar(composition: Composition, aim: int) -> Iterator[Note]:
    """A harder pattern that does the work of one in the text, or else the next level's most useful."""
    used = {use.pattern.name: use for use in reversed(composition.uses)}
    named = {pattern.name: pattern for pattern in patterns()}
    steps = [row for row in _table("next-patterns") if row["used"] in used and row["next"] not in used]
    for row in sorted(steps, key=lambda row: abs(LEVELS.index(named[row["next"]].level) - aim)):
        better, use = named[row["next"]], used[row["used"]]
        if abs(LEVELS.index(better.level) - aim) <= 1:
            start, end = use.spans[0][0], use.spans[-1][1]
            sentence = next(one for one in composition.sentences if one.span[1] > start)
            left = max(sentence.span[0], end - _QUOTED)
            right = max(end, min(sentence.span[1], left + _QUOTED))
            where = (
                "…" * (left > sentence.span[0])
                + composition.text[left:right]
                + "…" * (right < sentence.span[1])
            )
            message = f"In 「{where}」, try {better.name} ({better.level}) {row['when']}: {better.example}"
            yield Note("grammar", message, list(use.spans))
    barest = min(composition.counted, key=lambda sentence: len(grammar([sentence])))
    for pattern in patterns():
        if pattern.level == LEVELS[aim] and pattern.name not in used:
            message = (
                f"Add a thought to {_quote(barest)} with {pattern.name} ({pattern.level}). "
                f"{pattern.explanation} {pattern.example}"
            )
            yield Note("grammar", message, [barest.span])


def _richer_words(composition: Composition, aim: int) -> Iterator[Note]:
    words = vocabulary(composition.counted)
    fixed = {at for use in grammar(composition.counted) for span in use.spans for at in range(*span)}
    lemmas = {
        word.tokens[0].morpheme.lemma: word
        for word in reversed(words)
        if word.stem == 1 and word.start not in fixed and not word.form.endswith(_ADVERBS)
    }
    column = "everyday" if aim <= LEVELS.index("N3") else "formal"
    rows = [row for row in _table("next-words") if row["used"] in lemmas and row[column]][:2]
    if rows:
        found = [lemmas[row["used"]] for row in rows]
        offers = "; ".join(
            f"{word.tokens[0].morpheme.base} → {row[column]}" for word, row in zip(found, rows, strict=True)
        )
        spans = sorted((word.start, word.end) for word in found)
        yield Note("vocabulary", f"Choose a more exact word where one fits: {offers}.", spans)
    plainest = min(composition.counted, key=lambda one: max(map(difficulty, one.content), default=0))
    message = f"{_quote(plainest)} has your plainest words. Add a detail: what kind, how much, or why."
    yield Note("vocabulary", message, [plainest.span])


def _joined_sentences(composition: Composition, aim: int) -> Iterator[Note]:
    usual = math.exp(scale().typical[aim].sentences)
    pairs = [
        (first, second)
        for first, second in pairwise(composition.sentences)
        if first.fault is second.fault is None
        and len(first.words) + len(second.words) <= 2 * usual
        and not set(composition.text[first.span[0] : second.span[1]]) & set("\n「」？?")
        and first.words[-1].form != "か"
        and (aim <= LEVELS.index("N3") or _link(second))
    ]
    if pairs:
        first, second = min(pairs, key=lambda pair: (not _link(pair[1]), sum(len(one.words) for one in pair)))
        how = _link(second) or "〜て, 〜ので or 〜が"
        message = (
            f"Join {_quote(first)} and {_quote(second)} with {how}. "
            f"Sentences at {LEVELS[aim]} have about {usual:.0f} words."
        )
        yield Note("sentences", message, [first.span, second.span])


def _link(sentence: Sentence) -> str:
    opening = wording(sentence.tokens[:3])
    return next(
        (f"〜{link} in place of {word}" for word, link in _LINKS.items() if opening.startswith(word)), ""
    )


def _split_sentences(composition: Composition) -> Iterator[Note]:
    for sentence in composition.counted:
        if len(sentence.words) > _LONG_SENTENCE:
            message = f"{_quote(sentence)} runs to {len(sentence.words)} words. Split it in two."
            yield Note("long-sentence", message, [sentence.span])


def _quote(sentence: Sentence) -> str:
    text = wording(sentence.tokens)
    return f"「{text if len(text) <= _QUOTED else text[:_QUOTED] + '…'}」"


def _table(name: str) -> list[dict[str, str]]:
    return _tables()[name]


@once
def _tables() -> dict[str, list[dict[str, str]]]:
    return {path.stem: read_table(path) for path in (paths.DATA / "writing").glob("next-*.tsv")}
