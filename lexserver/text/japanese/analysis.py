"""Japanese as a corpus counts it: dictionary words, with their endings as tokens of their own."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

import numpy as np

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.english.words import Analysis, Word
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.cleaning import clean
from lexserver.text.japanese.runs import single
from lexserver.text.japanese.script import is_kana
from lexserver.text.japanese.tokeniser import Morpheme, Token, tokenise
from lexserver.text.japanese.words import find_words, is_expression

_UNIVERSAL = {row["tag"]: row["pos"] for row in read_table(paths.DATA / "japanese" / "universal-tags.tsv")}
_GRAMMAR = ("助詞", "助動詞")
_AFFIXES = ("接尾辞-名詞的", "接頭辞")


def analyse(text: str) -> Analysis:
    numbers: dict[Word, int] = defaultdict(count().__next__)
    rows = [
        (numbers[word], start, end, place == 0)
        for sentence in tokenise(text)
        for place, (word, start, end) in enumerate(_words(sentence))
    ]
    word_ids, starts, ends, opens = np.array(rows, np.int32).reshape(-1, 4).T
    return Analysis(list(numbers), word_ids, starts, ends, opens.astype(bool))


def analyse_form(form: str) -> Word:
    """One token that somebody else has cut out."""
    words = analyse(form).running_words()
    form = "\u00a0".join(clean(form).text.split())
    return words[0] if len(words) == 1 else Word(form, form, "NOUN", "")


def _words(sentence: list[Token]) -> Iterator[tuple[Word, int, int]]:
    """UniDic's 図書 and 館 are one word. A phrase is left in its parts, for the miner to find."""
    compounds = {word.start: word for word in find_words(sentence) if word.stem > 1}
    at = 0
    while at < len(sentence):
        token = sentence[at]
        found = compounds.get(token.start)
        parts = [each.morpheme for each in found.tokens[: found.stem]] if found else []
        if found and found.entry and _is_one_word(parts, is_expression(found.entry)):
            last = _word(parts[-1])
            pos = "ADP" if found.is_function else "NOUN" if last.pos in ("PART", "AUX") else last.pos
            at += found.stem
            form = "".join(part.form for part in parts)
            tag = "助詞-複合" if found.is_function else last.tag
            yield Word(form, found.lemma, pos, tag), token.start, sentence[at - 1].end
        else:
            at += 1
            yield _word(token.morpheme), token.start, token.end


def _is_one_word(parts: list[Morpheme], is_set: bool) -> bool:
    if parts[0].pos == "助詞-格助詞":  # について and として
        return parts[-1].pos == "助詞-接続助詞"
    if any(part.pos.startswith(_GRAMMAR) for part in parts):
        return False
    return not is_set or any(part.pos.startswith(_AFFIXES) for part in parts)


@lru_cache(maxsize=2**16)
def _word(morpheme: Morpheme) -> Word:
    levels = morpheme.pos.split("-")
    pos = next(filter(None, (_UNIVERSAL.get("-".join(levels[:depth])) for depth in (3, 2, 1))), "X")
    tag = f"{morpheme.pos}:{morpheme.conjugation}" if morpheme.conjugation else morpheme.pos
    if morpheme.pos.startswith(_GRAMMAR):
        return Word(morpheme.form, morpheme.lemma, pos, tag)
    # The dictionary's usual spelling, so that 付ける and つける are counted together.
    entry = single(morpheme).entry if pos != "PROPN" else None
    if morpheme.inflection and is_kana(morpheme.form):  # UniDic has seen the context: ひく is 引く or 弾く
        alike = (
            each for each in jmdict.find(morpheme.lemma) if each.readings[0].text == morpheme.base_reading
        )
        entry = next(alike, entry)
    return Word(morpheme.form, entry.headword if entry else morpheme.base, pos, tag)
