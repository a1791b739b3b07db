"""Every count that the index and the miner give equals a count by brute force."""

import math
import re
import tempfile
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lexserver.corpus.building import index_text
from lexserver.corpus.concordance import search
from lexserver.corpus.documents import Document, TaggedWord
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.mining import Miner, mine_table
from lexserver.corpus.postings import count_runs
from lexserver.corpus.texts import write_parts
from lexserver.corpus.thresholds import Thresholds
from lexserver.explorer.profile import profile
from lexserver.progress import silent

# Each word is one letter of a string that Python's own regular expressions can search.
WORDS = {
    "t": ("take", "VERB"),
    "c": ("care", "NOUN"),
    "o": ("of", "ADP"),
    "r": ("red", "ADJ"),
    ",": (",", "PUNCT"),
}
WORDS |= {letter: (letter * 3, "NOUN") for letter in "wxyz"}
LETTERS = {form: letter for letter, (form, _) in WORDS.items()}
GAPS = {"_": "[a-z]{1,3}", "…": "[a-z]{0,3}"}

pieces = st.sampled_from([*WORDS, "tco", "tco", "twc", "txc", "tyzc", "rrr"])
sentences = st.lists(pieces, min_size=1, max_size=8).map("".join)
corpora = st.lists(st.lists(sentences, min_size=1, max_size=8), min_size=1, max_size=4)
patterns = st.lists(st.sampled_from(["take", "care", "of", "red"]), min_size=2, max_size=6).map(" ".join)
patterns |= st.sampled_from(["take _ care", "red _ red", "take _ care of", "red red _ red"])


@contextmanager
def indexed(documents):
    def tagged(sentence):
        return [TaggedWord(WORDS[letter][0], *WORDS[letter]) for letter in sentence]

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write_parts(
            folder, "a", (Document("d", {}, sentences=tuple(map(tagged, each))) for each in documents)
        )
        index_text(folder, folder, silent)
        yield CorpusIndex(folder)


def counts(documents, expression):
    """In each document, the places where a match starts."""
    return [len(re.findall(f"(?={expression})", "\n".join(document))) for document in documents]


def expression_of(pattern):
    return "".join(GAPS.get(part) or LETTERS[part] for part in pattern.split(" "))


@settings(max_examples=25)
@given(corpora, patterns)
def test_mined_grown_and_typed_chunks(documents, pattern):
    # Padding makes the small vocabulary rare, so that its chunks are significant.
    documents = [*documents, ["," * 2000]]
    with indexed(documents) as index:
        miner = Miner(index)
        loose = Thresholds(3, 1, 0, 9, 0.5)
        chunks = [*mine_table(index), *miner.measured(pattern)]
        chunks += [
            *miner.grown_from("take", loose, guarded=True),
            *miner.grown_from("care", loose, guarded=False),
        ]
        for chunk in chunks:
            expected = counts(documents, expression_of(chunk.pattern))
            assert (chunk.frequency, chunk.spread) == (sum(expected), np.count_nonzero(expected)), chunk
            assert all(math.isfinite(figure) for figure in chunk[4:]), chunk
            assert (
                0 < chunk.conditional_probability <= 1 and chunk.log_dice <= 14 and chunk.log_likelihood >= 0
            )
        total = sum(counts(documents, expression_of(pattern)))
        assert len(miner.measured(pattern)) == (total > 0)
        assert profile(index, pattern)["frequency"] == len(search(index, pattern).starts) == total


@given(corpora, patterns.filter(lambda pattern: "_" not in pattern))
def test_runs_in_the_suffix_array(documents, pattern):
    documents = [*documents, ["tcor"]]
    with indexed(documents) as index:
        codes = index.encode(pattern)
        arrays = (index.tokens, index.term.of_word, index.postings, index.term_starts)
        found = count_runs(*arrays, codes, np.array([[0, len(codes)]]))
        assert found[0] == sum(counts(documents, expression_of(pattern)))


tokens = st.sampled_from(
    [
        ('"take"', "t"),
        ('[lemma="care"]', "c"),
        ("[]", "."),
        ("_", "[a-z]"),
        ('[pos="NOUN" & word!="care"]', "[wxyz]"),
        ('[!(pos="ADP" | word="R.*"%c)]', "[^or\n]"),
        ('("of"|"red")', "[or]"),
    ]
)
repeats = st.sampled_from(["", "", "?", "{2}", "{0,2}", "{1,3}", "+"])
items = st.builds(lambda token, repeat: (token[0] + repeat, token[1] + repeat), tokens, repeats)
items |= st.just(('("take" "care"|"of")?', "(?:tc|o)?"))


@given(corpora, st.lists(items, max_size=2), tokens, st.lists(items, max_size=1))
def test_cql(documents, before, required, after):
    query, expression = zip(*before, required, *after, strict=True)
    assume(set(query) != {"_"})  # that alone is a plain phrase, in which a slot takes up to three words
    with indexed(documents) as index:
        assert len(search(index, " ".join(query)).starts) == sum(counts(documents, "".join(expression)))
