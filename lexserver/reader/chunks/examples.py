"""Sentences that show a chunk. Our table and the starter corpus offer lines, and the judge reads them."""

from bisect import bisect_right
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from lexserver.cache import once
from lexserver.corpus.artefacts import STARTER
from lexserver.corpus.catalogue import open_corpus
from lexserver.corpus.matching import Step, any_word, find
from lexserver.reader.chunks.finding import find_chunks
from lexserver.reader.chunks.passage import read_passage
from lexserver.reader.chunks.rules import TABLES
from lexserver.reader.chunks.rulings import Rulings, signature_of
from lexserver.tables import read_table
from lexserver.text.english.analysis import analyse
from lexserver.text.english.lemmatiser import dictionary_forms

LINES_READ = 40
WIDEST_GAP = 3
LONGEST_LINE = 45  # tokens
GAP_COST = 12  # points of merit for each word in a gap: such lines are less often the chunk at all
_BREAK = "\n\n"


class Use(NamedTuple):
    text: str
    spans: list[list[int]]
    source: str
    kind: str


def corpus_lines(chunk: str) -> list[tuple[str, str]]:
    """Sentences that hold the chunk's words in order, each with its source. The best examples come first."""
    written = written_examples().get(signature_of(chunk))
    return [*([(written, "model-written")] if written else []), *_starter_lines(chunk)]


@once
def written_examples() -> dict[tuple[str, ...], str]:
    """For common chunks that have no example in their entry, and that the starter corpus lacks."""
    return {signature_of(row["chunk"]): row["example"] for row in read_table(TABLES / "examples.tsv")}


def _starter_lines(chunk: str) -> list[tuple[str, str]]:
    index = open_corpus(STARTER.name).index
    words = signature_of(chunk)
    steps = []
    for word in words:
        singular = dictionary_forms(word).get("NOUN", [word])[0]
        accepts = (
            index.spelling.words_with(word) | index.term.words_with(word) | index.term.words_with(singular)
        )
        if not accepts.any():
            return []
        steps += [Step(any_word(index), 0, WIDEST_GAP), Step(accepts)]
    if not steps:
        return []
    starts, ends = find(index, [steps[1:]])
    sentences = index.sentence_of(starts)
    merits = index.sentence_merits[sentences] - GAP_COST * (ends - starts)
    lines: dict[str, str] = {}
    for sentence in sentences[np.argsort(-merits, kind="stable")[: 2 * LINES_READ]].tolist():
        start, end = index.sentence_starts[sentence : sentence + 2].tolist()
        if end - start <= LONGEST_LINE:
            about = index.document(int(index.document_of(np.array(start))))["metadata"]
            lines[index.text(start + 1, end)[0]] = f"{about['source']} {about.get('year', '')}".strip()
    return list(lines.items())[:LINES_READ]


def uses_in(lines: list[tuple[str, str]], chunk: str, rulings: Rulings) -> list[Use]:
    """The lines in which the chunk would light up."""
    text = _BREAK.join(line for line, _ in lines)
    origins = [0, *accumulate(len(line) + len(_BREAK) for line, _ in lines)]
    passage = read_passage(text, analyse(text))
    uses: dict[int, Use] = {}
    for tokens, entry, _ in find_chunks(passage, rulings):
        if signature_of(entry.chunk) == signature_of(chunk):
            number = bisect_right(origins, passage.starts[tokens[0]]) - 1
            spans = np.column_stack((passage.starts[tokens], passage.ends[tokens])) - origins[number]
            line, source = lines[number]
            uses.setdefault(number, Use(line, spans.tolist(), source, entry.kind))
    return list(uses.values())
