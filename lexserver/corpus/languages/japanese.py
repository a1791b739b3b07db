"""Japanese in a corpus: where its words may stand in a chunk, and how a chunk is cited."""

import re
from collections import defaultdict
from collections.abc import Container
from functools import lru_cache, partial
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import Prefix

from lexserver import paths
from lexserver.arrays import Array
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.documents import TaggedWord
from lexserver.corpus.languages.base import Language, Typed, Usual
from lexserver.corpus.terms import CONTENT_CLASSES, JOINTS, Role
from lexserver.tables import read_table
from lexserver.text.english.words import Analysis, Word
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.cleaning import clean
from lexserver.text.japanese.script import HIRAGANA, KANJI, KATAKANA

if TYPE_CHECKING:
    from lexserver.corpus.index import CorpusIndex

_LISTS = {
    row["list"]: frozenset(row["words"].split())
    for row in read_table(paths.DATA / "japanese" / "chunk-words.tsv")
}
_SYMBOLS = {word: name for name, words in _LISTS.items() if name.isupper() for word in words}
_WRITTEN = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}]+")
_PIECES = re.compile(r"[_＿…*＊~〜～]+|[^\s_＿…*＊~〜～]+")
_INFLECTING = ("VERB", "ADJ", "AUX")
_PLAIN_FORMS = ("終止形-一般", "連体形-一般")


class Japanese(Language):
    code, name, space = "ja", "Japanese", ""
    variable = _LISTS["variable in a chunk"]
    leaning = _LISTS["lean on the sentence before"]
    good_lengths = (7, 16)

    def analyse(self, text: str) -> Analysis:
        from lexserver.text.japanese.analysis import analyse

        return analyse(text)

    def guess(self, forms: list[str], form_ids: Array, opens_sentence: Array) -> tuple[list[Word], Array]:
        from lexserver.text.japanese.analysis import analyse_form

        return list(map(analyse_form, forms)), form_ids

    def lemma(self, word: TaggedWord, guess: Word) -> str:
        from lexserver.text.japanese.analysis import analyse_form

        # Sources spell their lemmas in different ways: する may be 為る.
        return analyse_form(word.lemma).lemma if word.lemma else guess.lemma

    def term(self, word: Word) -> str:
        """The lemma, except where a form is a word to a learner, as な and たら are."""
        if word.pos == "AUX" and word.form in _LISTS["terms as they stand"]:
            return word.form
        return word.lemma.lower()

    def role(self, term: str, pos: str, capitalised: bool) -> int:
        if not any(map(str.isalnum, term)):
            return 0
        if pos in ("PROPN", "NUM", "X", "SYM") or not _WRITTEN.fullmatch(term):
            return Role.WORD.value
        roles = Role.WORD | Role.MEMBER
        if pos in CONTENT_CLASSES and term not in _LISTS["light"]:
            roles |= Role.CONTENT
        if pos == "ADV" or term in _LISTS["frame a slot"]:
            roles |= Role.FRAMES
        if pos in (*CONTENT_CLASSES, "DET", "PRON", "INTJ"):
            roles |= Role.OPENS | Role.CLOSES
        elif term in _LISTS["NOT"] or term in _LISTS["VOICE"]:
            roles |= Role.CLOSES
        # 手に入れる is whole, however often を comes before it.
        if term in _LISTS["may open a chunk"]:
            roles |= Role.OPENS | Role.OPTIONAL
        if term in _LISTS["may close a chunk"]:
            roles |= Role.CLOSES | Role.OPTIONAL
        return roles.value

    def senses(self, term: str, pos: str) -> int:
        entries = jmdict.find(term) if pos in CONTENT_CLASSES else []
        return min(len(entries[0].senses), 255) if entries else 1

    def symbol(self, word: Word) -> str:
        if word.pos == "ADJ" and word.tag.endswith("連用形-一般"):
            return "KU"
        term = self.term(word)
        is_grammar = word.pos not in CONTENT_CLASSES or term in _LISTS["light"]
        return _SYMBOLS.get(term, word.pos) if is_grammar else word.pos

    def cite(self, index: "CorpusIndex", found: Candidates, usual: Usual) -> Array:
        forms = np.array([word.form for word in usual.words], object)[usual.which]
        lasts = found.bounds[1:] - 1
        plain = _plain_forms(index)
        for last in lasts[np.isin(usual.tags[lasts], _INFLECTING)].tolist():
            word, term = usual.words[usual.which[last]], usual.terms[last]
            if not _is_plain(word.tag):
                # 気をつけ is cited as 気をつける, and 気を付け as 気を付ける.
                stem = word.form[:-1] or word.form
                forms[last] = max(plain.get(term, [term]), key=partial(Prefix.similarity, stem))
        return forms

    def join(self, forms: list[str]) -> str:
        return "".join(f" {form} " if form in JOINTS else form for form in forms)

    def typed(self, phrase: str, spellings: Container[str]) -> list[Typed]:
        from lexserver.text.japanese.analysis import analyse, analyse_form

        typed = []
        for piece in _PIECES.findall(clean(phrase).text):
            if not piece.strip("_＿*＊~〜～") or piece == "…":
                joint = piece if piece == "…" else "_"
                typed.append(Typed(joint, joint, ()))
                continue
            # Alone, a word may be cut otherwise than in a sentence.
            words = [analyse_form(piece)] if piece.lower() in spellings else analyse(piece).running_words()
            for word in words:
                typed.append(
                    Typed(word.form, word.lemma if _is_plain(word.tag) else word.form, (self.term(word),))
                )
        return typed

    def essence(self, pattern: str) -> str:
        """By sound, since a word in kana may be taken for its homophone: 目がさめる for 目が冷める."""
        return " ".join(map(_sound, super().essence(pattern).split(" ")))

    def bare(self, typed: list[Typed]) -> list[Typed]:
        end = len(typed)
        while end > 1 and not _LISTS["endings"].isdisjoint(typed[end - 1].readings):
            end -= 1
        return typed[:end]


@lru_cache(maxsize=2**14)
def _sound(term: str) -> str:
    """Only a verb's, as nouns that sound alike are seldom written in kana."""
    entries = jmdict.find(term)
    is_verb = entries and not entries[0].pos.isdisjoint(("vi", "vt")) and "vs" not in entries[0].pos
    return entries[0].readings[0].text if is_verb else term


def _is_plain(tag: str) -> bool:
    return ":" not in tag or tag.endswith(_PLAIN_FORMS)


@lru_cache(maxsize=2)
def _plain_forms(index: "CorpusIndex") -> dict[str, list[str]]:
    """The dictionary forms in which the corpus spells each term, commonest first."""
    is_plain = np.array([tag.endswith(_PLAIN_FORMS) for tag in index.tag.values])[index.tag.of_word]
    words = np.flatnonzero(is_plain)
    forms = defaultdict(list)
    for word in words[np.argsort(-index.word_counts[words].astype(int), kind="stable")].tolist():
        forms[index.term[word]].append(index.form[word])
    return forms
