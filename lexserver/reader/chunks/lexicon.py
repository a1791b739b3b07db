"""The entries that can light up, and a trie of their words held in flat arrays."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array, load_array, load_strings, save_arrays, save_strings
from lexserver.cache import once
from lexserver.reader.artefacts import CHUNKS
from lexserver.reader.chunks.notation import Step, Variation, Wording, variations
from lexserver.reader.chunks.rules import JOINT, JOINTS, KINDS, Construction, key

# Columns of `Lexicon.facts`. A fact is 0 where it does not hold.
FACTS = (
    *("kind", "construction", "phrasebook", "wordnet", "headword", "mined", "uses"),
    *("object", "class", "transparent"),
)
KIND, CONSTRUCTION, PHRASEBOOK, WORDNET, HEADWORD, MINED, USES, TAKES_OBJECT, WORD_CLASS, TRANSPARENT = range(
    len(FACTS)
)
IN_GLOSSARY, IN_PHRASEBOOK = 1, 2  # values of PHRASEBOOK

_ARRAYS = ("firsts", "edges", "variant_firsts", "variants", "facts", "keys")
_MIXER = 1_000_003


class Entry(NamedTuple):
    chunk: str
    kind: str
    pattern: str = ""
    gloss: str = ""
    example: str = ""
    source: str = ""


class Listing(NamedTuple):
    """An entry on its way into a lexicon."""

    entry: Entry
    wordings: list[Wording]
    facts: dict[int, int]


class Lexicon(NamedTuple):
    lines: list[str]  # the entries, tab-separated and sorted
    firsts: Array  # node `n` has `edges[firsts[n]:firsts[n + 1]]`, sorted by word. The root is 0.
    edges: Array  # word, joint, whether the word inflects, next node, the widest gap from that node
    variant_firsts: Array  # likewise, for the variants that end at a node
    variants: Array  # entry, variation
    facts: Array  # a row for each entry
    keys: Array  # each entry's `chunk_key`

    def entry(self, number: int) -> Entry:
        return Entry(*self.lines[number].split("\t"))

    def find(self, chunk: str) -> int | None:
        number = bisect_left(self.lines, f"{chunk}\t")
        return number if number < len(self.lines) and self.lines[number].startswith(f"{chunk}\t") else None

    def save(self, folder: Path) -> None:
        save_strings(folder, entries=self.lines)
        save_arrays(folder, **{name: getattr(self, name) for name in _ARRAYS})


@once
def shipped_lexicon() -> Lexicon:
    folder = CHUNKS.folder()
    return Lexicon(load_strings(folder, "entries"), *(load_array(folder, name) for name in _ARRAYS))


def chunk_key(words: Iterable[str]) -> int:
    """One number for a chunk's words, the same whichever source proposed it. Slots do not count."""
    mixed = 0
    for word in words:
        mixed = (mixed * _MIXER + key(word)) % 2**62
    return mixed


def chunk_keys(words: Array) -> Array:
    """`chunk_key` for rows of word keys that are padded with zeros."""
    mixed = np.zeros(len(words), np.int64)
    for column in words.T:
        mixed = np.where(column > 0, (mixed * _MIXER + column) % 2**62, mixed)
    return mixed


def construction_listing(number: int, construction: Construction) -> Listing:
    parts = ["tight", *construction.steps.split()]
    steps = tuple(Step(joint, word, True) for joint, word in zip(parts[::2], parts[1::2], strict=True))
    entry = Entry(f"<{construction.name}>", construction.kind)
    return Listing(entry, [Wording(entry.chunk, steps, False)], {CONSTRUCTION: number + 1})


def compile_lexicon(listings: Sequence[Listing]) -> Lexicon:
    lines = ["\t".join(" ".join(field.split()) for field in listing.entry) for listing in listings]
    order = sorted(range(len(lines)), key=lines.__getitem__)
    facts = np.zeros((len(lines), len(FACTS)), np.int16)
    keys = np.zeros(len(lines), np.int64)
    nodes: dict[tuple[int, int, int, bool], int] = {}
    endings: set[tuple[int, int, Variation]] = set()
    for number, (entry, wordings, known) in enumerate(listings[place] for place in order):
        facts[number, [KIND, *known]] = KINDS.index(entry.kind), *known.values()
        keys[number] = chunk_key(wordings[0].words)
        for wording in wordings:
            for variation, steps in variations(wording.steps, entry.kind):
                node = 0
                for joint, word, inflects in steps:
                    edge = (node, key(word), JOINT[joint] if node else JOINT["tight"], inflects)
                    node = nodes.setdefault(edge, len(nodes) + 1)
                endings.add((node, number, variation))

    edges = np.array(sorted((*edge, node) for edge, node in nodes.items()), np.int64).reshape(-1, 5)
    ends = np.array(sorted(endings), np.int32).reshape(-1, 3)
    bounds = np.arange(len(nodes) + 2)
    reach = np.full(len(bounds), -1)
    np.maximum.at(reach, edges[:, 0], JOINTS[edges[:, 2], 1])
    return Lexicon(
        [lines[place] for place in order],
        np.searchsorted(edges[:, 0], bounds),
        np.column_stack((edges[:, 1:], reach[edges[:, 4]])),
        np.searchsorted(ends[:, 0], bounds),
        np.ascontiguousarray(ends[:, 1:]),
        facts,
        keys,
    )
