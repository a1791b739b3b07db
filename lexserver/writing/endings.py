"""Endings that beginners often put on the wrong form of a word: 難しいでした for 難しかったです."""

from collections.abc import Iterator
from itertools import pairwise

from lexserver.text.japanese.tokeniser import Morpheme
from lexserver.writing.composition import Composition
from lexserver.writing.slips import Slip


def wrong_endings(composition: Composition) -> Iterator[Slip]:
    for sentence in composition.sentences:
        tokens = sentence.tokens
        for at, (first, second) in enumerate(pairwise(tokens), 2):
            if second.morpheme.pos != "助動詞" or at == len(tokens):
                continue
            run = tokens[at - 2 : at + 1]
            if found := _mended(first.morpheme, second.morpheme, run[2].morpheme):
                typed = "".join(token.morpheme.form for token in run)
                yield Slip((first.start, run[2].end), typed, *found)


def _mended(word: Morpheme, ending: Morpheme, after: Morpheme) -> tuple[str, str] | None:
    if word.form == "な" and word.lemma == "だ" and ending.lemma == "です":
        return ending.form + after.form, "な is only for before a noun."
    is_adjective = word.inflection in ("形容詞", "助動詞-ナイ", "助動詞-タイ") and word.form.endswith("い")
    if not is_adjective or word.form != word.base or word.lemma == "良い":
        return None
    if ending.form in ("でし", "だっ") and after.form == "た":
        past = word.form[:-1] + ("かったです" if ending.form == "でし" else "かった")
        return past, "A word in 〜い makes its own past."
    if ending.form == "だ" and after.form in ("から", "けど", "と", "。"):
        return word.form + after.form, "だ does not follow a word in 〜い."
    return None
