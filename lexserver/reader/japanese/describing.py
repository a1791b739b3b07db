"""What the reader says of a Japanese word or expression: its class, its kind, and its meaning in brief."""

from functools import lru_cache

from lexserver.reader.layout import FUNCTION
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.candidates import is_idiom
from lexserver.text.japanese.counters import NUMERAL
from lexserver.text.japanese.jmdict import USUALLY_KANA, Sense
from lexserver.text.japanese.script import has_kanji, is_kana
from lexserver.text.japanese.words import Expression, Word
from lexserver.vocabulary.wording import clipped, without_asides

GLOSS_LENGTH = 28  # beyond which a second meaning is left to the card
NUMBER = "名詞-数詞"
PLACED = ("動詞-非自立可能", "接尾辞", "接頭辞")  # the classes that `use_of` asks about, after any word

# UniDic's classes as Universal tags. The first that fits holds.
_TAGS = (
    ("名詞-固有名詞", "PROPN"),
    ("名詞-数詞", "NUM"),
    ("代名詞", "PRON"),
    ("動詞", "VERB"),
    ("形", "ADJ"),
    ("副詞", "ADV"),
    ("連体詞", "DET"),
    ("接続詞", "CCONJ"),
    ("感動詞", "INTJ"),
    ("助動詞", "AUX"),
    ("助詞-接続", "SCONJ"),
    ("助詞-終", "PART"),
    ("助詞", "ADP"),
    ("記号", "SYM"),
)
# The starts of JMdict's codes for the senses that suit each use of a word.
_SENSES = {
    "helper": ("aux",),
    "counter": ("ctr",),
    "suffix": ("suf", "n-suf", "ctr"),
    "prefix": ("pref", "n-pref"),
    "ADV": ("adv",),
    "ADP": ("prt",),
    "NOUN": ("n", "adj-n"),
}
_DATED = frozenset({"archaic", "obsolete", "obscure"})


def universal_tag(word: Word) -> str:
    first, last = word.tokens[0].morpheme, word.tokens[word.stem - 1].morpheme
    if last.pos == "名詞-数詞" and NUMERAL.fullmatch(word.form):
        return "NUM"
    if word.entry is None and not has_kanji(first.form) and not is_kana(first.form):
        return "X"
    head = first if word.is_function or last.pos.startswith("助") else last
    tag = next((tag for start, tag in _TAGS if head.pos.startswith(start)), "NOUN")
    return "NOUN" if tag == "NUM" and word.entry and word.stem > 1 else tag


def use_of(word: Word, before: Word | None) -> str:
    """What its place says of its sense: しまう after a て form is not "to put away"."""
    pos = word.tokens[0].morpheme.pos
    previous = before.tokens[-1].morpheme if before and before.end == word.start else None
    if previous and word.stem == 1:
        if pos == "動詞-非自立可能" and previous.lemma == "て":
            return "helper"
        if previous.pos == "名詞-数詞":
            return "counter"
    return "" if word.stem > 1 else {"接尾辞": "suffix", "接頭辞": "prefix"}.get(pos[:3], "")


def kind_of(expression: Expression) -> str:
    entry, words = expression
    if is_idiom(entry):
        return "idiom"
    if "int" in entry.senses[0].pos:
        return "formula"
    # Such as ように and ことができる: a pattern of grammar, if anything, and no chunk to learn.
    is_grammar = words[0].is_function or words[0].tokens[0].morpheme.lemma in (
        "事",
        "様",
        "為る",
        "無い",
        "筈",
        "訳",
        "方",
    )
    return FUNCTION if is_grammar or len(words[0].tokens) == len(words) == words[0].stem == 1 else "phrase"


@lru_cache(maxsize=2**13)
def short_gloss(number: int, written: str, use: str) -> str:
    """Of the entry's first sense that suits this spelling and use, which is a key of `_SENSES` or any."""
    entry = jmdict.entry(number)
    codes = _SENSES.get(use, ("",))
    spellings = {form.text for form in entry.spellings}

    def misfit(sense: Sense) -> tuple[bool, ...]:
        only = sense.only or ()
        return (
            not _DATED.isdisjoint(sense.notes),
            written in spellings and not spellings.isdisjoint(only) and written not in only,
            not any(code.startswith(codes) for code in sense.pos),
            use == "helper" and USUALLY_KANA not in sense.notes,
        )

    first, *others = map(without_asides, min(entry.senses, key=misfit).glosses[:2] or [""])
    both = "; ".join([first, *others])
    return clipped(both if len(both) <= GLOSS_LENGTH else first)
