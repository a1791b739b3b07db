"""A word as it was used, and the term under which chunks count it."""

from typing import NamedTuple

from lexserver.arrays import Array
from lexserver.text.english.lists import word_list

# Chunks vary in these, as in "make up one's mind" and "enjoy oneself".
POSSESSIVE = "one's"
REFLEXIVE = "oneself"

_POSSESSIVES = word_list("possessives")
_REFLEXIVES = word_list("reflexives")
CLITICS = word_list("clitics")


class Word(NamedTuple):
    form: str
    lemma: str
    pos: str  # Universal
    tag: str  # Penn, or a tagged corpus's own

    @property
    def term(self) -> str:
        """The lemma, except where the form is what a chunk fixes: "had better", "tell me"."""
        word = self.form.lower()
        if self.pos == "PROPN":
            return self.form
        # "her" is a possessive in these tag sets: Penn and Brown, CLAWS 5 and 7, Universal 1.
        is_determiner = "$" in self.tag or self.tag in ("DPS", "APPGE") or self.pos == "DET"
        if word in _POSSESSIVES and (word != "her" or is_determiner):
            return POSSESSIVE
        if word in _REFLEXIVES:
            return REFLEXIVE
        if self.pos in ("ADJ", "ADV", "PRON", "DET") and word not in ("an", "n't", "nt"):
            return word
        return self.lemma.lower()


class Analysis(NamedTuple):
    """Token `i` is `words[word_ids[i]]`, and was written as `text[starts[i]:ends[i]]`."""

    words: list[Word]  # each distinct word once
    word_ids: Array
    starts: Array
    ends: Array
    opens_sentence: Array

    def running_words(self) -> list[Word]:
        return [self.words[word] for word in self.word_ids.tolist()]


def join_forms(forms: list[str]) -> str:
    """Forms as running text: "do" and "n't" are written together."""
    return "".join(form if form.lower() in CLITICS else f" {form}" for form in forms).strip()
