"""Japanese in a corpus: where its words may stand in a chunk, and how a chunk is cited."""

import re
from collections.abc import Container
from functools import lru_cache, partial
from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np
from rapidfuzz.distance import Prefix

from lexserver import paths
from lexserver.arrays import Array
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.documents import TaggedWord
from lexserver.corpus.languages.base import Language, Typed, Usual
from lexserver.corpus.languages.homophones import with_verbs_resolved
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
_BOUND = 0.9  # of a noun's occurrences have a modifier, if it cannot begin a phrase
_PROOF = 20  # occurrences
_INFLECTING = ("VERB", "ADJ", "AUX")
_ATTACHED = ("ADP", "SCONJ", "AUX")
_PLAIN_FORMS = ("終止形-一般", "連体形-一般")


def _any_of(name: str) -> str:
    return f"(?:{'|'.join(sorted(_LISTS[name]))})"


_TRIMMINGS = re.compile(
    rf"^(?:{_any_of('free openings')} (?!の )(?:は )?|{_any_of('formal nouns')} [がをにで] (?=\S+ \S+ ))"
    rf"|(?: (?:て (?:は |も )?\S+|{_any_of('free endings')}))+(?: {_any_of('formal nouns')})?$"
)


class Japanese(Language):
    code, name, space = "ja", "Japanese", ""
    variable = _LISTS["variable in a chunk"]
    leaning = _LISTS["lean on the sentence before"]
    variant_cost = 6.0
    good_lengths = (7, 16)

    def analyse(self, text: str) -> Analysis:
        from lexserver.text.japanese.analysis import analyse

        return with_verbs_resolved(analyse(text))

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
            roles |= Role.OPENS | Role.OPTIONAL_BEFORE
        if term in _LISTS["may close a chunk"]:
            roles |= Role.CLOSES | Role.OPTIONAL_AFTER
        # A verb that nearly always has て after it is only half of something: 連れて行く.
        if term in _LISTS["TE"]:
            roles |= Role.CLOSES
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

    def cite(self, found: Candidates, usual: Usual) -> Array:
        from lexserver.corpus.evidence import FIXED, MODIFIED
        from lexserver.corpus.growth import FREQUENCY

        forms = np.array([word.form for word in usual.words], object)[usual.which]
        is_fixed = found.evidence[:, FIXED] >= _BOUND
        for chunk, (first, end) in enumerate(pairwise(found.bounds.tolist())):
            opening, closing = (usual.words[usual.which[place]] for place in (first, end - 1))
            # 遅かれ早かれ and ごめんなさい have no other form.
            if closing.pos in _INFLECTING and not (is_fixed[chunk] and closing.tag.endswith("命令形")):
                forms[end - 1] = _plain_form(closing, self.term(closing))
            # Any noun may have a modifier a few times running, so that proves little.
            is_bound = found.evidence[chunk, MODIFIED] >= _BOUND and opening.pos == "NOUN"
            is_bound &= found.growth[chunk, FREQUENCY] >= _PROOF or self._seldom_alone(opening)
            if (is_bound or opening.pos in _ATTACHED) and not jmdict.find("".join(forms[first:end])):
                forms[first] = f"〜{forms[first]}"
        return forms

    def _seldom_alone(self, noun: Word) -> bool:
        return self.term(noun) in _LISTS["formal nouns"] or "助数詞" in noun.tag or "副詞可能" in noun.tag

    def modifiers_in(self, index: "CorpusIndex") -> Array:
        classes = (index.pos.words_with(pos) for pos in ("NOUN", "NUM", "PART", *_INFLECTING))
        return np.logical_or.reduce([index.form.words_with("の"), *classes])

    def core(self, pattern: str) -> str:
        return _TRIMMINGS.sub("", pattern)

    def join(self, forms: list[str]) -> str:
        return "".join(f" {form} " if form in JOINTS else form for form in forms)

    def typed(self, phrase: str, spellings: Container[str]) -> list[Typed]:
        from lexserver.text.japanese.analysis import analyse_form

        typed = []
        for piece in _PIECES.findall(clean(phrase).text):
            if not piece.strip("_＿*＊~〜～") or piece == "…":
                joint = piece if piece == "…" else "_"
                typed.append(Typed(joint, joint, ()))
                continue
            # Alone, a word may be cut otherwise than in a sentence.
            words = (
                [analyse_form(piece)] if piece.lower() in spellings else self.analyse(piece).running_words()
            )
            for word in words:
                typed.append(
                    Typed(word.form, word.lemma if _is_plain(word.tag) else word.form, (self.term(word),))
                )
        return typed

    def bare(self, typed: list[Typed]) -> list[Typed]:
        end = len(typed)
        while end > 1 and not _LISTS["endings"].isdisjoint(typed[end - 1].readings):
            end -= 1
        return typed[:end]


def _is_plain(tag: str) -> bool:
    return ":" not in tag or tag.endswith(_PLAIN_FORMS)


@lru_cache(maxsize=2**12)
def _plain_form(word: Word, term: str) -> str:
    """In the word's own spelling: つけ is cited as つける, and 付け as 付ける."""
    if _is_plain(word.tag):
        return word.form
    listed = (form.text for entry in jmdict.find(term) if entry.headword == term for form in entry.forms)
    alike = (form for form in listed if form[-1] == term[-1] and len(form) <= len(word.form) + 1)
    return max([term, *alike], key=partial(Prefix.similarity, word.form))
