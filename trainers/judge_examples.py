"""Labelled candidates for the judge, from STREUSLE, MAGPIE, the treebanks and the phrasebook's examples."""

import json
import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from lexserver import paths
from lexserver.arrays import Array
from lexserver.reader.chunks import lexicon as columns
from lexserver.reader.chunks.features import Evidence, gather_evidence, plausible
from lexserver.reader.chunks.lexicon import shipped_lexicon
from lexserver.reader.chunks.matching import find_candidates
from lexserver.reader.chunks.passage import read_passage
from lexserver.reader.chunks.rules import CONSTRUCTIONS
from lexserver.tables import read_table
from lexserver.text.english.analysis import analyse
from trainers.treebanks import Token

UNLABELLED = -1
NOT_SCORED = ("proper-name", "goeswith", "number")
# The relations by which the second word of a construction's chunk may hang on the first, or the reverse.
RELATIONS = {
    "verb-particle": ("compound:prt", "advmod"),
    "verb-object": ("obj",),
    "verb-article-object": ("obj",),
    "object-verb": ("nsubj:pass", "acl", "acl:relcl"),
}

Row = dict[str, Any]


class Found(NamedTuple):
    """A candidate, as a labeller sees it."""

    letters: frozenset[int]  # offsets into its sentence
    spans: list[tuple[int, int]]
    pattern: str
    construction: str  # "" if a list has it


class Examples(NamedTuple):
    evidence: Evidence
    labels: Array
    sentences: Array  # the row that each came from
    found: list[Found]


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def is_held_out(row: Row) -> bool:
    """MAGPIE is split by idiom, and a quarter of its idioms are never trained on."""
    return crc32(row["chunks"][0]["lemma"].encode()) % 4 == 0


def letters(text: str, spans: Iterable[Iterable[int]]) -> frozenset[int]:
    return frozenset(at for span in spans for at in range(*span) if text[at].isalnum())


def examples(rows: list[Row], label: Callable[[Row, list[Found]], list[int]]) -> Examples:
    text = "\n\n".join(row["text"] for row in rows)
    origins = np.cumsum([0, *(len(row["text"]) + 2 for row in rows)])
    passage, lexicon = read_passage(text, analyse(text)), shipped_lexicon()
    candidates = plausible(find_candidates(passage, lexicon))
    sentences = np.searchsorted(origins, passage.starts[candidates.places[:, 0]], "right") - 1
    found = []
    for places, entry, sentence in zip(candidates.places, candidates.entries, sentences, strict=True):
        tokens = places[places > 0]
        spans = (np.column_stack((passage.starts[tokens], passage.ends[tokens])) - origins[sentence]).tolist()
        construction = lexicon.facts[entry, columns.CONSTRUCTION]
        name = CONSTRUCTIONS[construction - 1].name if construction else ""
        found.append(Found(letters(rows[sentence]["text"], spans), spans, lexicon.entry(entry).pattern, name))
    bounds = np.searchsorted(sentences, np.arange(len(rows) + 1))
    labels = [each for at, row in enumerate(rows) for each in label(row, found[bounds[at] : bounds[at + 1]])]
    return Examples(gather_evidence(passage, candidates), np.array(labels), sentences, found)


def label_expressions(row: Row, found: list[Found]) -> list[int]:
    """STREUSLE marks every expression. Its weak ones and its names are neither right nor wrong."""
    gold = [(letters(row["text"], chunk["spans"]), chunk) for chunk in row["chunks"]]
    ignored = [own for own, chunk in gold if chunk["category"] in NOT_SCORED]
    known = {own: 1 if chunk["kind"] == "strong" else UNLABELLED for own, chunk in gold if own not in ignored}
    return [known.get(each.letters, -any(each.letters <= name for name in ignored)) for each in found]


def label_idiom(row: Row, found: list[Found]) -> list[int]:
    """MAGPIE marks one expression, often without its small words: the nearest candidate stands for it."""
    (chunk,) = row["chunks"]
    gold = letters(row["text"], chunk["spans"])
    overlaps = [
        len(gold & each.letters) / len(gold | each.letters) * (not each.construction) for each in found
    ]
    labels = [UNLABELLED] * len(found)
    if max(overlaps, default=0) >= 0.55:
        labels[int(np.argmax(overlaps))] = int(chunk["kind"] == "idiomatic")
    return labels


def phrasebook_rows() -> list[Row]:
    tables = sorted((paths.DATA / "phrasebook").glob("*.tsv"))
    return [
        {"text": row["example"], "pattern": row["pattern"]} for path in tables for row in read_table(path)
    ]


def label_example(row: Row, found: list[Found]) -> list[int]:
    sizes = [len(each.letters) * (row["pattern"] in each.pattern.split("; ")) for each in found]
    labels = [UNLABELLED] * len(found)
    if any(sizes):
        labels[int(np.argmax(sizes))] = 1
    return labels


def treebank_row(sentence: list[Token]) -> Row:
    text, owners = "", []
    for number, token in enumerate(sentence, 1):
        piece = token.form + " " * (not token.glued)
        text += piece
        owners += [number] * len(piece)
    return {"text": text, "owners": owners, "tokens": sentence}


def label_attachment(row: Row, found: list[Found]) -> list[int]:
    return [int(_hang_together(row, each)) for each in found]


def label_syntax(row: Row, found: list[Found]) -> list[int]:
    """A parse settles that words which do not hang together are no chunk, and that a particle verb is."""
    labels = []
    for each in found:
        own = {row["owners"][at] for at in each.letters}
        relations = [row["tokens"][number - 1] for number in own]
        is_phrasal = len(own) == 2 and any(t.head in own and t.relation == "compound:prt" for t in relations)
        is_loose = max(own) - min(own) >= len(own) and not _hang_together(row, each)
        labels.append(1 if is_phrasal else 0 if is_loose else UNLABELLED)
    return labels


def _hang_together(row: Row, found: Found) -> bool:
    own = {row["owners"][at] for at in found.letters}
    tokens = {number: row["tokens"][number - 1] for number in own}
    if relations := RELATIONS.get(found.construction):
        return any(token.head in own and token.relation in relations for token in tokens.values())
    outer = [token for token in tokens.values() if token.head not in own]
    if len(outer) == 1 or found.construction not in ("", "verb-preposition"):
        return len(outer) == 1
    # A preposition hangs on its noun, and an auxiliary on its verb: "deal with it", "as well as that".
    loose = [token for token in outer if token.relation in ("case", "mark", "cop", "aux", "det")]
    if len({token.head for token in outer}) == 1 and loose:
        return True
    attached = [token for token in loose if token.head and row["tokens"][token.head - 1].head in own]
    return len(outer) - len(attached) == 1


def bare(text: str) -> str:
    """What two copies of a sentence share, however each was tokenised."""
    return re.sub(r"[\W_]", "", text)
