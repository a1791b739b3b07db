"""Candidates: every set of tokens that could be an entry of a lexicon."""

from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.compiled import kernel
from lexserver.reader.chunks import lexicon as columns
from lexserver.reader.chunks.lexicon import Lexicon, chunk_keys
from lexserver.reader.chunks.notation import LONGEST
from lexserver.reader.chunks.passage import FORM, KEYS, ROLE_OF, TERM, Passage
from lexserver.reader.chunks.rules import JOINTS, flagged

_REVERSED = flagged("reversed")
_SCATTER = np.random.default_rng(0).integers(2**62, size=LONGEST)


class Candidates(NamedTuple):
    """Arrays with a row for each candidate."""

    places: Array  # its tokens, then zeros: token 0 is a margin
    entries: Array
    variations: Array
    facts: Array  # from all the entries that propose these tokens
    keys: Array
    inflected: Array  # a bit for each word that is not in the form that the entry gives

    def where(self, wanted: Array) -> "Candidates":
        return Candidates(*(column[wanted] for column in self))

    def token_lists(self) -> list[list[int]]:
        return [row[:size] for row, size in zip(self.places.tolist(), self.sizes.tolist(), strict=True)]

    @property
    def sizes(self) -> Array:
        return np.count_nonzero(self.places, axis=1)

    @property
    def is_listed(self) -> Array:
        return np.asarray(self.facts[:, columns.PHRASEBOOK : columns.MINED + 1].any(axis=1))


def find_candidates(passage: Passage, lexicon: Lexicon) -> Candidates:
    """In order of their first token. The best entry speaks for all that match the same tokens."""
    firsts, edges, endings = map(_read_only, (lexicon.firsts, lexicon.edges, lexicon.variant_firsts))
    found = _walk(passage.word_ids, passage.traits, firsts, edges, endings, JOINTS).reshape(-1, LONGEST + 2)
    entries, variations = lexicon.variants[found[:, 0]].T
    inflected, places = found[:, 1], found[:, 2:]
    facts = lexicon.facts[entries]

    identities = places @ _SCATTER
    is_construction = facts[:, columns.CONSTRUCTION] > 0
    preference = (inflected, variations, facts[:, columns.PHRASEBOOK] == 0, is_construction)
    order = np.lexsort((*preference, identities, places[:, 0]))
    heads = np.flatnonzero(np.diff(identities[order], prepend=-1))
    best = order[heads]
    merged = facts[best]
    if len(best):
        shared = slice(columns.CONSTRUCTION, columns.TAKES_OBJECT)
        merged[:, shared] = np.maximum.reduceat(facts[order, shared], heads)

    terms = passage.trait(TERM)[places[best, :3]]
    turned = _REVERSED[merged[:, columns.CONSTRUCTION]]
    terms[turned] = terms[turned, ::-1]
    keys = np.where(is_construction[best], chunk_keys(terms), lexicon.keys[entries[best]])
    return Candidates(places[best], entries[best], variations[best], merged, keys, inflected[best])


def _read_only(array: Array) -> Array:
    """As a mapped array is, so that one compiled kernel serves every lexicon."""
    view = array.view()
    view.flags.writeable = False
    return view


@kernel
def _walk(
    word_ids: Array, traits: Array, firsts: Array, edges: Array, endings: Array, joints: Array
) -> Array:
    """A depth-first walk of the trie from each token. Gives rows of variant, inflections and places."""
    found = [0][:0]
    path = np.zeros(LONGEST + 1, np.int64)
    for start in range(len(word_ids)):
        pending = [(0, 0, 0, start - 1, 0)]
        while pending:
            node, reach, depth, place, inflected = pending.pop()
            path[depth] = place
            for variant in range(endings[node], endings[node + 1]):
                found.append(variant)
                found.append(inflected)
                for step in range(1, LONGEST + 1):
                    found.append(path[step] if step <= depth else 0)
            skipped, last = 0, -1
            for gap in range(reach + 1):
                word = word_ids[place + 1 + gap]
                if not word:
                    break
                for column in range(KEYS):
                    key = traits[word, column]
                    if not key or (column != FORM and key == traits[word, FORM]):
                        continue
                    edge = _first_edge(edges, firsts[node], firsts[node + 1], key)
                    while edge < firsts[node + 1] and edges[edge, 0] == key:
                        fewest, most, roles, last_roles = joints[edges[edge, 1]]
                        fits = fewest <= gap <= most and not skipped & ~roles and last & last_roles
                        if fits and (column == FORM or edges[edge, 2]):
                            marks = inflected | (column != FORM) << depth
                            pending.append(
                                (edges[edge, 3], edges[edge, 4], depth + 1, place + 1 + gap, marks)
                            )
                        edge += 1
                last = 1 << traits[word, ROLE_OF]
                skipped |= last
    return np.array(found)


@kernel
def _first_edge(edges: Array, low: int, high: int, key: int) -> int:
    while low < high:
        middle = (low + high) // 2
        if edges[middle, 0] < key:
            low = middle + 1
        else:
            high = middle
    return low
