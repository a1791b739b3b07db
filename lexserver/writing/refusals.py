"""Why a text gets no score."""

from collections import Counter
from statistics import fmean

from lexserver.text.japanese.language import is_japanese
from lexserver.text.japanese.script import has_kanji
from lexserver.text.japanese.words import Word
from lexserver.writing.composition import Composition
from lexserver.writing.faults import LEAST_ORDER

LEAST_PAIRS = 22  # different pairs of neighbouring words: about four short sentences
_LEAST_PROSE = 0.3  # of the text that is not repetition
_LEAST_KNOWN = 0.75  # of the letters in a list of kanji words

REASONS = {
    "too-short": "This is too short to judge. Write at least four or five full sentences.",
    "not-japanese": "This does not seem to be Japanese. Write in kana and kanji.",
    "scrambled": "The words or characters are not in the order of Japanese sentences.",
    "list": "This looks like a list of words or patterns. Use them in sentences of your own.",
    "repeated": "This says the same few things over again. Write at least four or five different sentences.",
    "copied": "These are lexserver's own example sentences. Write sentences of your own.",
}


def refusal(composition: Composition) -> str | None:
    """One of the keys of `REASONS`, or None if the text can be scored."""
    sentences = composition.sentences
    if any(map(str.isalpha, composition.text)) and not is_japanese(composition.text):
        return "list" if _is_kanji_list(composition) else "not-japanese"
    sizes: Counter[str | None] = Counter()
    for sentence in sentences:
        sizes[sentence.fault] += len(sentence.tokens)
    if sizes.total() < LEAST_PAIRS:
        return "too-short"
    order = fmean([one.order for one in sentences], [len(one.tokens) for one in sentences])
    prose = {pair for one in sentences if one.fault in (None, "repeated") for pair in one.pairs}
    share = sizes[None] / (sizes.total() - sizes["repeated"] or 1)
    if len(prose) >= LEAST_PAIRS and share >= _LEAST_PROSE and any(one.words for one in composition.counted):
        return None
    commonest = sizes.most_common(1)[0][0]
    if order < LEAST_ORDER and commonest != "list":
        return "scrambled"
    return commonest or "too-short"


def _is_kanji_list(composition: Composition) -> bool:
    """Chinese has no kana either, but far less of it falls into Japanese words of two kanji or more."""
    known = sum(
        len(word.form)
        for sentence in composition.sentences
        for word in sentence.words
        if word.entry
        and has_kanji(word.form)
        and (len(word.form) > 1 or _stands_alone(word, composition.text))
    )
    return known > _LEAST_KNOWN * sum(map(str.isalpha, composition.text))


def _stands_alone(word: Word, text: str) -> bool:
    return sum(map(str.isalpha, text[max(word.start - 1, 0) : word.end + 1])) == 1
