"""What the reader says of a Japanese word or expression: its class, its use and its kind."""

from lexserver.reader.layout import FUNCTION
from lexserver.text.japanese.candidates import is_idiom
from lexserver.text.japanese.counters import NUMERAL
from lexserver.text.japanese.script import has_kanji, is_kana
from lexserver.text.japanese.words import NUMBER, Expression, Word

PLACED = ("動詞-非自立可能", "接尾辞", "接頭辞")  # the classes that `use_of` asks about, after any word

# UniDic's classes as Universal tags. The first that fits holds.
_TAGS = (
    ("名詞-固有名詞", "PROPN"),
    (NUMBER, "NUM"),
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
_GRAMMAR_WORDS = frozenset({"事", "様", "為る", "無い", "筈", "訳", "方"})  # as UniDic spells them


def universal_tag(word: Word) -> str:
    first, last = word.tokens[0].morpheme, word.tokens[word.stem - 1].morpheme
    if last.pos == NUMBER and NUMERAL.fullmatch(word.form):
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
        if previous.pos == NUMBER:
            return "counter"
    return "" if word.stem > 1 else {"接尾辞": "suffix", "接頭辞": "prefix"}.get(pos[:3], "")


def kind_of(expression: Expression) -> str:
    entry, words = expression
    if is_idiom(entry):
        return "idiom"
    first = words[0].tokens[0].morpheme
    # Such as ように and ことができる: a pattern of grammar, if anything, and no chunk to learn.
    is_grammar = "助動詞語幹" in first.pos or first.lemma in _GRAMMAR_WORDS
    if "int" in entry.senses[0].pos and not is_grammar:
        return "formula"
    is_one_token = len(words[0].tokens) == len(words) == words[0].stem == 1
    return FUNCTION if is_grammar or words[0].is_function or is_one_token else "phrase"
