"""Sentences that show nothing about their writer: repeated, copied from our examples, or no prose."""

from collections import Counter

from lexserver.cache import once
from lexserver.grammar.patterns import patterns
from lexserver.writing.formulae import Formula
from lexserver.writing.sentence import CONTENT, JAPANESE, Fault, Sentence, is_content

# The strengths of words' and characters' joins, added. Prose is near 2, and shuffled text near -1.
LEAST_ORDER = 0.6
_LONGEST_FRAME = 8  # tokens; in a longer sentence, the pairs tell
_EXAMPLE_KEY = 5  # letters
_MOST_REPEATED = 0.6  # of a sentence's pairs of neighbouring words
_LEAST_REWORDED = 4  # content words in common with one earlier sentence
_PLACES_KEPT = 20
_MOST_LISTED = 5  # items in a row
_WORDS_TO_A_PATTERN = 1.2
_MEANINGFUL = (*CONTENT, "名詞", "代名詞", "形状詞")


class Said:
    """What the text has said so far."""

    def __init__(self) -> None:
        self._pairs: set[tuple[str, str]] = set()
        self._frames: set[tuple[str, ...]] = set()
        self._places: dict[str, list[int]] = {}  # the first sentences that have each word

    def repeats(self, sentence: Sentence) -> bool:
        """Whether it is mostly made of earlier ones, rewords one, or is a short one with a word changed."""
        pairs, words = sentence.pairs, tuple([token.morpheme.form for token in sentence.tokens])
        blanks = range(len(words)) if len(words) <= _LONGEST_FRAME else ()
        frames = {(*words[:at], "", *words[at + 1 :]) for at in blanks}
        known = sum(map(self._pairs.__contains__, pairs))
        repeated = known > _MOST_REPEATED * len(pairs) or not frames.isdisjoint(self._frames)
        self._pairs.update(pairs)
        self._frames |= frames
        return self._rewords(sentence) or repeated

    def _rewords(self, sentence: Sentence) -> bool:
        lemmas = {word.tokens[0].morpheme.lemma for word in sentence.content}
        earlier: list[int] = []
        for lemma in lemmas:
            places = self._places.setdefault(lemma, [])
            earlier += places[:_PLACES_KEPT]
            places.append(sentence.span[0])
        least = max(_LEAST_REWORDED, _MOST_REPEATED * len(lemmas))
        return len(earlier) >= least and max(Counter(earlier).values()) >= least


def fault_of(sentence: Sentence, formulae: list[Formula]) -> Fault | None:
    if _is_list(sentence):
        return "list"
    if sentence.order < LEAST_ORDER:
        return "scrambled"
    return "list" if _is_bare_grammar(sentence, formulae) else None


def _is_list(sentence: Sentence) -> bool:
    """A heading or an item has nothing that inflects, and a list in a sentence has many nouns in a row."""
    words = [token.morpheme for token in sentence.tokens]
    if not any(word.conjugation for word in words) or not any(word.pos.startswith("助") for word in words):
        return True
    listed = 0
    for word in sentence.words:
        first = word.tokens[0].morpheme
        if is_content(first) and len(word.tokens) == word.stem and not first.conjugation.startswith("連用"):
            listed += 1
            if listed > _MOST_LISTED:
                return True
        elif word.form not in ("と", "や", "も", "とか", "か"):
            listed = 0
    return False


def _is_bare_grammar(sentence: Sentence, formulae: list[Formula]) -> bool:
    """Patterns with nothing to attach to, or with hardly anything between them."""
    count = len({one.use or one.end for one in formulae})
    hard = sum(one.is_hard for one in formulae)
    meant = sum(word.tokens[0].morpheme.pos.startswith(_MEANINGFUL) for word in sentence.own)
    return meant < 2 or (count > 2 and hard > 1 and meant < _WORDS_TO_A_PATTERN * count)


def is_copied(text: str) -> bool:
    letters = "".join(JAPANESE.findall(text))
    examples = _examples()
    copied = sum(
        len(example)
        for at in range(len(letters))
        for example in examples.get(letters[at : at + _EXAMPLE_KEY], ())
        if letters.startswith(example, at)
    )
    return 3 * copied > len(letters)


@once
def _examples() -> dict[str, list[str]]:
    """By their first letters. A beginner may well write an N5 example unprompted, so those are left out."""
    examples: dict[str, list[str]] = {}
    for pattern in patterns():
        for sentence in pattern.example.split("。") if pattern.level != "N5" else ():
            letters = "".join(JAPANESE.findall(sentence))
            examples.setdefault(letters[:_EXAMPLE_KEY], []).append(letters)
    return {key: found for key, found in examples.items() if len(key) == _EXAMPLE_KEY}
