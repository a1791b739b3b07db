"""Each parser that we wrote reads any text or refuses it with advice, in time that follows its length."""

import time
from contextlib import suppress
from functools import cache
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.corpus.catalogue import open_corpus
from lexserver.corpus.concordance import search
from lexserver.corpus.sources import bnc, conllu, newdoc, vertical, word_tag
from lexserver.errors import UserError
from lexserver.grammar.matching import Matcher
from lexserver.reader.chunks.notation import variations, wordings
from lexserver.text.japanese.romaji import to_kana
from lexserver.text.japanese.tokeniser import tokenise

HANG_SECONDS = 5  # of processor time, and a hundred times what is usual


def cql(query):
    matches = search(open_corpus("starter").index, query)
    assert (matches.starts < matches.ends).all()


def regular_expression(expression):
    cql(f'"time" [word="{expression}"]')


def grammar(source):
    matcher = Matcher([source])
    for sentence in japanese():
        assert all(start < end for spans, _ in matcher.find(sentence) for start, end in spans)


@cache
def japanese():
    return tokenise("黒い猫が、猫と魚を食べた。")


def phrasebook(pattern):
    for kind in ("idiom", "phrasal-verb", "formula"):
        for wording in wordings(pattern, kind):
            assert all(steps for _, steps in variations(wording.steps, kind))


def romaji(typed):
    assert all(isinstance(kana, str) for kana in to_kana(typed))


def corpus_file(reader):
    def read(text):
        reader.recognises(".txt", text[:20_000])
        for document in reader.read(text):
            assert all(isinstance(word.form, str) for sentence in document.sentences for word in sentence)

    return read


def pieces(text):
    return [*text.split(), " ", " "]


LINES = ["\n", "\n", "\t", "\t", "a"]
# A parser, the pieces of its language, and the longest input that can reach it.
PARSERS = {
    "cql": (
        cql,
        pieces(
            '[ ] ( ) | & ! " = != == word lemma pos "the" [] [pos="NOUN"] '
            "_ ? * + {2} {0,3} { , 9 %c within s ; \\"
        ),
        1000,
    ),
    "regex": (
        regular_expression,
        pieces(
            r"a . * + ? ( ) [ ] ^ $ | \ \1 \p{L} \N{ "
            r"(?i) (?x) (?a) (?L) (?V1) (?r) (?R) (?<= (?: # {99} {,99} {e<9}"
        ),
        980,
    ),
    "grammar": (
        grammar,
        pieces("猫 が 食べる~ [ ] [動詞] [=*る] ( ) < > | ? * + … ^ $ ! = ~ Noun Verb unless 、"),
        200,
    ),
    "phrasebook": (phrasebook, pieces("give be a up sth sb sb's one's _ ( ) (it) / up/in ' - n't ,"), 60),
    "romaji": (romaji, pieces("n nn n' a o ō ou tch sh x l y w ' - k か ー"), 1000),
    "vertical": (
        corpus_file(vertical),
        [
            *LINES,
            *pieces('<s> </s> <doc </doc> <text id= "x" \' = < > <g/> NN the-n &#0; &#32; &amp; &# 9 ; .'),
        ],
        200_000,
    ),
    "conllu": (
        corpus_file(conllu),
        [
            *LINES,
            "1\tcat\tcat\tNOUN\tNN\t_\t0\troot\t_\t_\n",
            "\t_" * 9,
            *pieces("# newdoc id = 1 1-2 1.1 - _"),
        ],
        200_000,
    ),
    "bnc": (
        corpus_file(bnc),
        [*LINES, *pieces("<bncDoc> </bncDoc> <s> </s> <w> </w> <w < > & pos=")],
        200_000,
    ),
    "word-tag": (corpus_file(word_tag), [*LINES, *pieces("cat_NN the/DT _ / NN . ._.")], 200_000),
    "newdoc": (corpus_file(newdoc), [*LINES, "# newdoc", *pieces("# id = meta:: cat")], 200_000),
}


def run(parser, text):
    started = time.thread_time()
    with suppress(UserError):
        parser(text)
    assert time.thread_time() - started < HANG_SECONDS, text[:100]


@pytest.fixture(autouse=True, scope="module")
def compiled(indexes):
    cql('"the" [] "time"')


@pytest.mark.parametrize("name", PARSERS)
def test_any_text_is_read_or_refused(name, fuzzing):
    parser, known, longest = PARSERS[name]
    piece = st.sampled_from(known)

    @fuzzing(150)
    @given(st.lists(st.one_of(piece, piece, piece, st.text(max_size=2)), max_size=30))
    def check(parts):
        run(parser, "".join(parts)[:longest])

    check()


@pytest.mark.parametrize("name", PARSERS)
def test_a_piece_repeated_is_no_hang(name, fuzzing):
    parser, known, longest = PARSERS[name]
    few = st.lists(st.sampled_from(known), max_size=3).map("".join)

    @fuzzing(12)
    @given(few, few.filter(bool), few)
    def check(start, repeated, end):
        run(parser, start + repeated * ((longest - len(start + end)) // len(repeated)) + end)

    check()


@pytest.mark.parametrize(
    ("start", "repeated"), list(product(["<", "<doc ", "<doc a=", "&#"], ["a", "9", " ", "a "]))
)
@pytest.mark.parametrize("end", ["", ">", ";"])
def test_long_lines_in_a_vertical_file(start, repeated, end):
    run(corpus_file(vertical), start + repeated * 100_000 + end)


@pytest.mark.parametrize(
    "expression",
    [
        "(((((a{99})b){99}b){99}b){99}b){99}",
        "(?x)a{9 9 9 9 9 9 9 9}",
        "(?a)(?L)a",
        "(?V0)(?V1)a",
        "a" + "(" * 400 + ")" * 400,
        "(" * 24 + "a" + ")+b" * 24,
        "(?R)",
        "(.*)*(.*)*(.*)*x",
    ],
)
def test_costly_regular_expressions(expression):
    run(regular_expression, expression)
