"""English in a corpus: where its words may stand in a chunk, and how a chunk is cited."""

from collections.abc import Container

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.documents import TaggedWord
from lexserver.corpus.languages.base import Language, Typed, Usual
from lexserver.corpus.terms import CONTENT_CLASSES, Role
from lexserver.text.english.lemmatiser import dictionary_forms, lemmatise
from lexserver.text.english.lists import word_list
from lexserver.text.english.tokeniser import plain_form, typed_forms
from lexserver.text.english.wordnet import sense_count
from lexserver.text.english.words import CLITICS, POSSESSIVE, REFLEXIVE, Analysis, Word, join_forms
from lexserver.text.japanese.script import has_kanji, is_kana

# A leading verb is cited in its base form, as dictionaries do, unless that form is this rare: "based on".
LEAST_BASE_FORM = 0.08
# "make up one's mind", but "oh my goodness".
FIXED_PRONOUN = 0.8
FIXED_VERB = 0.75
_SUBJECTS = ["i", "you", "he", "she", "we", "they"]
_PAST_TENSE = ("VBD", "VVD")  # a mark of stories, not of the chunk
_NEVER_OPEN = word_list("never open a chunk")
_NEVER_CLOSE = word_list("never close a chunk")
_PARTICLES = word_list("particles")
_PREPOSITIONS = word_list("prepositions")
_SYMBOLS = {
    POSSESSIVE: "POSS",
    REFLEXIVE: "SELF",
    "a": "ART",
    "the": "ART",
    "'s": "GEN",
    "not": "NOT",
    "be": "BE",
    "of": "OF",
    "it": "IT",
    "there": "IT",
}


class English(Language):
    code, name, space = "en", "English", " "
    variable = word_list("variable in a chunk")
    modifiers = ("ADJ ", "ADV ")
    leaning = word_list("lean on the sentence before")
    good_lengths = (8, 20)

    def analyse(self, text: str) -> Analysis:
        from lexserver.text.english.analysis import analyse

        return analyse(text)

    def guess(self, forms: list[str], form_ids: Array, opens_sentence: Array) -> tuple[list[Word], Array]:
        from lexserver.text.english.analysis import analyse_forms

        plain = ["\u00a0".join(plain_form(form).split()) for form in forms]
        return analyse_forms(plain, form_ids, opens_sentence)

    def lemma(self, word: TaggedWord, guess: Word) -> str:
        pos = word.pos or guess.pos
        # The Penn tag says whether the word is inflected. If ours is for another word class, assume so.
        return word.lemma or lemmatise(guess.form, pos, guess.tag if pos == guess.pos else "NNS")

    def term(self, word: Word) -> str:
        return word.term

    def role(self, term: str, pos: str, capitalised: bool) -> int:
        if not any(map(str.isalnum, term)):
            return 0
        is_name = pos == "PROPN" or (capitalised and pos in ("NOUN", "ADJ"))
        is_letter = len(term) == 1 and pos not in ("DET", "PRON")
        is_foreign = pos in ("X", "SYM") or (not term.isascii() and (has_kanji(term) or is_kana(term)))
        if is_name or is_letter or is_foreign or not term.replace("-", "").replace("'", "").isalpha():
            return Role.WORD.value
        roles = Role.WORD.value | Role.MEMBER.value
        if pos in CONTENT_CLASSES and term not in _PARTICLES:
            roles |= Role.CONTENT.value
        if pos in CONTENT_CLASSES or pos in ("ADP", "SCONJ"):
            roles |= Role.FRAMES.value
        if term not in _NEVER_OPEN:
            roles |= Role.OPENS.value
        return roles if term in _NEVER_CLOSE else roles | Role.CLOSES.value

    def senses(self, term: str, pos: str) -> int:
        return sense_count(term, pos)

    def symbol(self, word: Word) -> str:
        term = word.term
        if term in _PARTICLES and word.pos in ("ADP", "ADV"):
            return "PRT"
        if word.pos == "SCONJ" and term in _PREPOSITIONS:  # before a gerund: "insist on going"
            return _SYMBOLS.get(term, "ADP")
        if word.pos == "PART" and term == "to":
            return "TO"
        return _SYMBOLS.get(term, word.pos)

    def cite(self, found: Candidates, usual: Usual) -> Array:
        from lexserver.corpus.evidence import BASE_FORM, FIXED

        words, which, terms, tags = usual
        firsts = found.bounds[:-1]
        is_past = np.array([word.tag in _PAST_TENSE for word in words], bool)[which[firsts]]
        inflects = is_past | (found.evidence[:, BASE_FORM] >= LEAST_BASE_FORM)
        # Before an infinitive, a fixed form has a meaning of its own: "used to".
        inflects &= (terms[firsts + 1] != "to") | (found.evidence[:, FIXED] < FIXED_VERB)
        varies = (found.evidence[:, FIXED] < FIXED_PRONOUN)[found.owners]
        varies &= found.count(np.isin(terms, _SUBJECTS))[found.owners] == 0  # "I've made up my mind"
        as_term = varies & ((terms == POSSESSIVE) | (terms == REFLEXIVE))
        is_clitic = np.array([word.form.lower() in CLITICS for word in words], bool)[which]
        is_verb = (tags == "VERB") | (terms == "be")
        as_term[firsts] |= (inflects & is_verb[firsts]) | is_clitic[firsts]
        # What agrees with the first word follows it: "be not ready", "yawn and stretch".
        as_term[firsts + 1] |= as_term[firsts] & (terms[firsts + 1] == "not")
        as_term |= (as_term & is_verb)[firsts][found.owners] & is_verb & (np.roll(tags, 1) == "CCONJ")
        return np.where(as_term, terms, np.array([_shown(word) for word in words], object)[which])

    def join(self, forms: list[str]) -> str:
        return join_forms(forms)

    def typed(self, phrase: str, spellings: Container[str]) -> list[Typed]:
        def readings(word: str) -> tuple[str, ...]:
            if word in spellings:  # then the corpus knows, and WordNet need not be loaded
                return ()
            return tuple(lemmas[0] for lemmas in dictionary_forms(word).values())

        return [Typed(form, form.lower(), readings(form.lower())) for form in typed_forms(phrase)]

    def opens_well(self, form: str) -> bool:
        return form[:1].isupper()


def _shown(word: Word) -> str:
    return word.form if word.form == "I" or word.pos == "PROPN" else word.form.lower()
