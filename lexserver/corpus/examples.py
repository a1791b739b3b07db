"""Example sentences for a Japanese word, from the corpora that users have added."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from lexserver.corpus.catalogue import open_corpus
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.languages import JAPANESE
from lexserver.corpus.matching import MAX_LENGTH, Step, find
from lexserver.corpus.sources.table import TRANSLATION

LONGEST_SENTENCE = 45  # tokens


def example_sentences(word: str, count: int, corpora: Iterable[str]) -> list[dict[str, Any]]:
    """The best, in any inflection and spelling of the word or expression."""
    found = [
        (merit, example | {"corpus": name})
        for name in corpora
        for merit, example in _examples(open_corpus(name).index, word, count)
    ]
    found.sort(key=lambda each: -each[0])
    return list({example["text"]: example for _, example in found}.values())[:count]


def _examples(index: CorpusIndex, word: str, count: int) -> Iterator[tuple[int, dict[str, Any]]]:
    typed = JAPANESE.typed(word, index.spelling.ids)
    if not 0 < len(typed) <= MAX_LENGTH:
        return
    # A word that the corpus lists as it stands is that word, however it would be tagged alone.
    terms = [word] if word in index.term.ids else [term for token in typed for term in token.readings]
    if not terms:
        return
    starts, ends = find(index, [[Step(index.term.words_with(term)) for term in terms]])
    is_ending = index.pos.words_with("AUX")
    sentences, firsts = np.unique(index.sentence_of(starts), return_index=True)
    lengths = index.sentence_starts[sentences + 1] - index.sentence_starts[sentences]
    firsts, sentences = firsts[lengths <= LONGEST_SENTENCE], sentences[lengths <= LONGEST_SENTENCE]
    merits = index.sentence_merits[sentences]
    for row in np.argsort(~merits, kind="stable")[:count].tolist():
        before, end = index.sentence_starts[sentences[row] : sentences[row] + 2].tolist()
        # A translation is of the whole row, which may have a second sentence.
        document = int(index.document_of(np.array(before + 1)))
        translation = index.document(document)["metadata"].get(TRANSLATION)
        if translation:
            before, end = [*index.document_starts[document : document + 2].tolist(), len(index.tokens) - 1][
                :2
            ]
        text, spans = index.text(before + 1, end)
        first, last = int(starts[firsts[row]]), int(ends[firsts[row]]) - 1
        while ":" in index.tag[index.tokens[last]] and is_ending[index.tokens[last + 1]]:
            last += 1
        span = spans[first - before - 1][0], spans[last - before - 1][1]
        yield int(merits[row]), {"text": text, "spans": [span], "translation": translation}
