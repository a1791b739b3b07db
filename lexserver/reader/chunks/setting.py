"""Where each candidate stands: its edges, its gaps, and the topic of the words round it."""

from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.compiled import kernel
from lexserver.reader.chunks.knowledge import Vocabulary
from lexserver.reader.chunks.matching import Candidates
from lexserver.reader.chunks.passage import CONTENT, ROLE_OF, TERM, Passage

CORPUS_SIZE = 24.4  # log2 of the tokens behind the counts
TOPIC_REACH = 12  # tokens on each side, within the sentence


class Gaps(NamedTuple):
    size: Array
    first: Array  # a token, or the margin if there is no gap
    last: Array
    roles: Array  # a bit for each role found there
    sequence: Array  # one number for those roles in order


class Topic(NamedTuple):
    """A literal use keeps company with words like its own: "broke the ice on the frozen pond"."""

    own: Array  # the direction of the candidate's words
    around: Array
    cohesion: Array  # the cosine between the two
    closest: Array  # the greatest cosine between its rarest word and a word round it
    concreteness: Array  # of the words round it
    evidence: Array  # how many such words there are


class Setting(NamedTuple):
    first: Array
    last: Array
    rarest: Array
    expected: Array  # log2 of how often its words would meet by chance
    gaps: Gaps
    topic: Topic
    word_rows: Array  # each distinct word in the vocabulary
    words: dict[str, Array]  # and its figures there


def setting_of(passage: Passage, candidates: Candidates, vocabulary: Vocabulary) -> Setting:
    places = np.ascontiguousarray(candidates.places)
    every = np.arange(len(places))
    rows = vocabulary.figures.rows(passage.traits[:, TERM])
    words = vocabulary.figures.at(rows)
    counts = np.where(places > 0, words["count"][passage.word_ids[places]], np.inf)
    rarest = places[every, counts.argmin(axis=1)]
    expected = (counts - CORPUS_SIZE).sum(axis=1, where=places > 0) + CORPUS_SIZE

    is_topical = (passage.traits[:, CONTENT] > 0) & (rows > 0)
    vectors = _directions(vocabulary.vectors[rows].astype(np.float32))
    # Common words say little about the topic.
    weights = np.clip((17 - words["count"]) / 6, 0.05, 1).astype(np.float32) * is_topical
    concreteness = np.ascontiguousarray(words["concreteness"])
    own, around, figures = _topics(places, rarest, passage.word_ids, vectors, weights, concreteness)
    own, around = _directions(own), _directions(around)
    topic = Topic(own, around, np.einsum("ij,ij->i", own, around), *figures)
    gaps = Gaps(*_gaps(places, passage.trait(ROLE_OF)))
    return Setting(
        places[:, 0], places[every, candidates.sizes - 1], rarest, expected, gaps, topic, rows, words
    )


def _directions(vectors: Array) -> Array:
    return vectors / np.sqrt(np.einsum("ij,ij->i", vectors, vectors) + 1e-9)[:, None]


@kernel
def _gaps(places: Array, roles: Array) -> Array:
    gaps = np.zeros((5, len(places)), np.int64)
    size, first, last, seen, sequence = gaps[0], gaps[1], gaps[2], gaps[3], gaps[4]
    for row in range(len(places)):
        for step in range(1, places.shape[1]):
            for token in range(places[row, step - 1] + 1, places[row, step]):
                size[row] += 1
                first[row] = first[row] or token
                last[row] = token
                seen[row] |= 1 << roles[token]
                sequence[row] = (sequence[row] * 31 + roles[token]) % 2**31
    return gaps


@kernel
def _topics(
    places: Array, rarest: Array, word_ids: Array, vectors: Array, weights: Array, concreteness: Array
) -> tuple[Array, Array, Array]:
    own = np.zeros((len(places), vectors.shape[1]), np.float32)
    around = np.zeros_like(own)
    figures = np.zeros((3, len(places)), np.float32)
    closest, concrete, evidence = figures[0], figures[1], figures[2]
    for row in range(len(places)):
        start = token = places[row, 0]
        while token > start - TOPIC_REACH and word_ids[token - 1]:
            token -= 1
        anchor, step, end = word_ids[rarest[row]], 0, 0
        for place in places[row]:  # with an array's `max`, numba would import scipy to load this kernel
            end = max(end, place + TOPIC_REACH)
        while token <= end and word_ids[token]:
            word = word_ids[token]
            if step < places.shape[1] and token == places[row, step]:
                step += 1
                for axis in range(vectors.shape[1]):
                    own[row, axis] += (weights[word] + 0.01) * vectors[word, axis]
            elif weights[word]:
                cosine = np.float32(0)
                for axis in range(vectors.shape[1]):
                    around[row, axis] += weights[word] * vectors[word, axis]
                    cosine += vectors[anchor, axis] * vectors[word, axis]
                closest[row] = max(closest[row], cosine)
                concrete[row] += concreteness[word]
                evidence[row] += 1
            token += 1
        concrete[row] = (concrete[row] + 0.3) / (evidence[row] + 1)  # 0.3 is usual
    return own, around, figures
