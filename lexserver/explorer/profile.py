"""The paper's two-stage sort of a chunk's occurrences: by the gaps between its words, then by their tags."""

from itertools import pairwise
from typing import Any

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus.cql import pattern_query
from lexserver.corpus.index import Attribute, CorpusIndex
from lexserver.corpus.matching import find_pattern
from lexserver.corpus.terms import JOINT_MARKS, JOINTS, LOOSE, MAX_GAP, SLOT
from lexserver.errors import UserError

GAP_PATTERNS, TAG_RUNS, FILLERS, WORDINGS = 8, 5, 16, 6
MAX_ALIGNMENTS = 5_000_000


def profile(index: CorpusIndex, pattern: str) -> dict[str, Any]:
    parts = pattern.split(" ")
    terms = [part for part in parts if part not in JOINTS]
    if not terms or "" in terms or any(a in JOINTS and b in JOINTS for a, b in pairwise(["_", *parts, "_"])):
        raise UserError("bad-pattern", "Give a chunk's `pattern`, as /api/chunks lists it.")
    places = _alignments(index, terms)
    gaps = np.diff(places, axis=1) - 1

    joints = [JOINTS.get(before) for before, part in pairwise(parts) if part not in JOINTS]
    is_own = np.ones(len(places), bool)
    for number, joint in enumerate(joints):
        if joint != LOOSE:
            is_own &= (gaps[:, number] > 0) == (joint == SLOT)
    own = places[is_own]
    own = own[np.unique(own[:, 0], return_index=True)[1]]

    kinds, firsts, counts = np.unique(keys := _row_keys(gaps), return_index=True, return_counts=True)
    return {
        "pattern": pattern,
        "query": pattern_query(parts),
        "frequency": len(own),
        "window_frequency": len(places),
        "wordings": [
            {**wording, "text": index.language.join(_with_joints(wording["text"], parts))}
            for wording in _tally(index.spelling, index.tokens[own], WORDINGS)[0]
        ],
        "slots": [
            _tally(index.spelling, _inside(index, own, number), FILLERS, index.language.space)[0]
            for number, joint in enumerate(joints)
            if joint == SLOT
        ],
        "gap_patterns": [
            _gap_pattern(index, terms, places[keys == kinds[kind]], gaps[firsts[kind]].tolist())
            for kind in np.argsort(-counts, kind="stable")[:GAP_PATTERNS]
        ],
    }


def _with_joints(wording: str, parts: list[str]) -> list[str]:
    forms = iter(wording.split(" "))
    return [part if part in JOINTS else next(forms) for part in parts]


def _alignments(index: CorpusIndex, terms: list[str]) -> Array:
    """A row of positions for each way in which the terms occur in order, within the window."""
    places = find_pattern(index, f" {JOINT_MARKS[LOOSE]} ".join(terms)).starts[:, np.newaxis]
    for term in terms[1:]:
        extended, open_rows = [], places
        for distance in range(1, MAX_GAP + 2):
            found = index.term.of_word[index.tokens[open_rows[:, -1] + distance]]
            rows = open_rows[found == index.term.ids.get(term)]
            extended.append(np.column_stack((rows, rows[:, -1] + distance)))
            open_rows = open_rows[index.term_roles[found] > 0]
        places = np.concatenate(extended)
        if len(places) > MAX_ALIGNMENTS:
            raise UserError("query-too-costly", "These words combine in too many ways. Try a longer chunk.")
    return places


def _gap_pattern(index: CorpusIndex, terms: list[str], places: Array, lengths: list[int]) -> dict[str, Any]:
    parts, gaps = [terms[0]], []
    for number, (length, term) in enumerate(zip(lengths, terms[1:], strict=True)):
        parts += [f"_{{{length}}}", term] if length else [term]
        if length:
            inside = _inside(index, places, number)
            tags, entropy = _tally(index.pos, inside, TAG_RUNS)
            fillers = _tally(index.spelling, inside, TAG_RUNS, index.language.space)[0]
            gaps.append({"after": number, "entropy": entropy, "tags": tags, "fillers": fillers})
    return {
        "terms": terms,
        "lengths": lengths,
        "frequency": len(places),
        "query": pattern_query(parts),
        "gaps": gaps,
    }


def _inside(index: CorpusIndex, places: Array, gap: int) -> Array:
    """The words in one gap of each occurrence, padded with the empty word."""
    positions = places[:, [gap]] + np.arange(1, MAX_GAP + 1)
    return index.tokens.take(positions, mode="clip") * (positions < places[:, [gap + 1]])


def _tally(
    attribute: Attribute, words: Array, most: int, space: str = " "
) -> tuple[list[dict[str, Any]], float]:
    """The commonest rows of words, told apart by an attribute, and the entropy of them all in bits."""
    _, firsts, counts = np.unique(_row_keys(attribute.of_word[words]), return_index=True, return_counts=True)
    commonest = [
        {
            "text": space.join(attribute[word] for word in words[firsts[row]] if word),
            "count": int(counts[row]),
        }
        for row in np.argsort(-counts, kind="stable")[:most]
    ]
    shares = counts / len(words)
    return commonest, round(abs(float(shares @ np.log2(shares))), 2)


def _row_keys(rows: Array) -> Array:
    """A number for each row, equal for equal rows: sorting these is much quicker than sorting rows."""
    keys = np.zeros(len(rows), np.int64)
    for column in rows.T:
        keys = keys * 0x2545F4914F6CDD1D + column
    return keys
