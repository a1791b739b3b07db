"""What a teacher would point out at a glance: a look-alike, a wrong ending, mixed style, overused words."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from lexserver.text.japanese.tokeniser import Token
from lexserver.text.japanese.words import Word
from lexserver.writing.composition import Composition
from lexserver.writing.sentence import Sentence
from lexserver.writing.slips import slips

_OPENERS, _CLOSERS = "「『（(“", "」』）)”"
_STOPS = frozenset("。．.！!？?")
_NAMES = {"polite": "polite (です・ます)", "plain": "plain (だ・である)"}
_LIGHT = frozenset(
    {"為る", "有る", "居る", "成る", "無い", "言う", "事", "物", "時", "来る", "行く", "様", "出来る"}
)
# The least uses, and the least for each sentence. A text's topic is a noun, and must come back.
_OVERUSE, _NOUN_OVERUSE = (4, 0.3), (7, 0.7)
_MOST_OVERUSED = 3


class Note(NamedTuple):
    kind: str
    message: str
    spans: list[tuple[int, int]]
    replacement: str | None = None

    def shown(self) -> dict[str, Any]:
        return {**self._asdict(), "spans": [list(span) for span in self.spans]}


def notes(composition: Composition) -> list[Note]:
    spelling = [
        Note("look-alike", f"{typed} is not a word. Did you mean {meant}? {why}", [span], meant)
        for span, typed, meant, why in slips(composition)
    ]
    endings = [
        Note("ending", f"Write 「{meant}」, not 「{typed}」. {why}", [span], meant)
        for span, typed, meant, why in composition.mistakes
    ]
    return [*spelling, *endings, *_mixed_style(composition), *_overused(composition)]


def _mixed_style(composition: Composition) -> Iterator[Note]:
    """Only the ends of the writer's own sentences set the style: a quotation or a clause may differ."""
    endings = defaultdict(list)
    for sentence in _unquoted(composition):
        if found := _ending(sentence):
            endings[found[0]].append(found[1])
    if len(endings) == len(_NAMES):
        usual, odd = sorted(endings, key=lambda style: -len(endings[style]))
        count = len(endings[odd])
        example = composition.text[slice(*endings[odd][0])]
        which = f"{count} are {_NAMES[odd]}, such as" if count > 1 else f"one is {_NAMES[odd]}:"
        message = f"Keep to one style. Your sentences are {_NAMES[usual]}, but {which} {example}."
        yield Note("mixed-style", message, endings[odd])


def _unquoted(composition: Composition) -> Iterator[Sentence]:
    depth = end = 0
    for sentence in composition.sentences:
        if "\n" in composition.text[end : sentence.span[0]]:
            depth = 0  # a quotation mark that was never closed
        end = sentence.span[1]
        for token in sentence.tokens:
            depth = max(depth + (token.morpheme.form in _OPENERS) - (token.morpheme.form in _CLOSERS), 0)
        if depth == 0:
            yield sentence


def _ending(sentence: Sentence) -> tuple[str, tuple[int, int]] | None:
    tokens = list(sentence.tokens)
    stopped = tokens[-1].morpheme.form in _STOPS
    while tokens and tokens[-1].morpheme.form in _STOPS:
        tokens.pop()
    wonders = False
    while tokens and tokens[-1].morpheme.pos.startswith(("助詞-終助詞", "助詞-接続助詞")):
        wonders |= tokens.pop().morpheme.form not in ("よ", "ね")
    if not tokens or not tokens[-1].morpheme.conjugation.startswith(("終止", "連体", "意志", "命令")):
        return None
    predicate = _predicate(tokens)
    span = predicate[0].start, predicate[-1].end
    if any(token.morpheme.lemma in ("です", "ます", "下さる") for token in predicate):
        return "polite", span
    # A title has no stop, and a polite writer may wonder aloud in the plain style.
    return ("plain", span) if stopped and not wonders else None


def _predicate(tokens: list[Token]) -> list[Token]:
    start = len(tokens) - 1
    while start and (tokens[start].morpheme.pos in ("助動詞", "助詞-接続助詞") or _follows_te(tokens, start)):
        start -= 1
    return tokens[start:]


def _follows_te(tokens: list[Token], at: int) -> bool:
    return tokens[at - 1].morpheme.lemma == "て" and tokens[at].morpheme.pos == "動詞-非自立可能"


def _overused(composition: Composition) -> Iterator[Note]:
    sentences = composition.counted
    uses: dict[str, list[Word]] = defaultdict(list)
    for sentence in sentences:
        pronouns = [word for word in sentence.words if word.tokens[0].morpheme.pos == "代名詞"]
        for word in (*sentence.content, *pronouns):
            if word.tokens[0].morpheme.lemma not in _LIGHT:
                uses[word.lemma].append(word)
    overused = [words for words in uses.values() if _is_overused(words, len(sentences))]
    for words in sorted(overused, key=len, reverse=True)[:_MOST_OVERUSED]:
        first = words[0].tokens[0].morpheme
        name = first.base if words[0].stem == 1 else words[0].lemma
        advice = (
            "Leave it out where it is clear" if first.pos == "代名詞" else "Drop some, or vary the wording"
        )
        message = f"{name} comes {len(words)} times in {len(sentences)} sentences. {advice}."
        yield Note("overused", message, [(word.start, word.end) for word in words])


def _is_overused(words: list[Word], sentences: int) -> bool:
    least, rate = _NOUN_OVERUSE if words[0].tokens[0].morpheme.pos.startswith("名詞") else _OVERUSE
    return len(words) >= max(least, rate * sentences)
