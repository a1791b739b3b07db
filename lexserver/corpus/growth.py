"""Greedy chunk growth (Wible et al.): add one word at a time, on either side, while the association holds.

A chunk keeps every distinct stretch of the corpus that it matches, as `start << SPAN_BITS | length`.
What can be added next depends on those alone, so a count never depends on the path that grew the chunk.
"""

from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.compiled import kernel
from lexserver.corpus.terms import LOOSE, MAX_GAP, SLOT, Role

SPAN_BITS = 16
SPAN_MASK = 2**SPAN_BITS - 1
MAX_CODES = 64  # terms and joints in a pattern; longer repeats are copied text, not chunks
CHUNK_COST = 60  # what a chunk takes from the budget, beside its occurrences
MAX_UNGUARDED_WORDS = 6  # without guards, every subsequence of a repeated sentence grows
BLOCK_BITS = 10
PREFETCH = 128
SAMPLE = 96  # occurrences kept as evidence of a chunk's wording and gaps

# A chunk whose neighbour is this predictable is only a piece of a longer one: "in spite".
UNFINISHED = 0.85
# A step must beat chance at p < .001. The stricter test comes later, on the finished chunk.
STEP_LIKELIHOOD = 10.83

WORD, MEMBER, CONTENT, FRAMES, OPENS, CLOSES, OPTIONAL_BEFORE, OPTIONAL_AFTER = (role.value for role in Role)
LEFT, RIGHT = 0, 1
# Columns of `Grown.facts`.
FREQUENCY, SPREAD, REDUCED, LEFT_TOP, RIGHT_TOP, LEFT_EDGE, RIGHT_EDGE, PARENT, ADDED = range(9)
FACTS = 9


class Terrain(NamedTuple):
    tokens: Array
    word_terms: Array
    term_counts: Array
    roles: Array
    senses: Array
    document_ends: Array
    block_documents: Array  # the document in which each block of tokens begins
    size: int


class Rules(NamedTuple):
    guarded: bool  # if not, as in the paper: every joint is loose, and either measure admits a step
    grows: bool  # if not, the seeds themselves are reported
    frequency: int
    spread: int
    normalised_mi: float
    mi: float
    probability: float
    # Add only terms as common as the seed. Each chunk then grows once, from its rarest word.
    from_rarest: bool
    budget: int  # occurrences to visit before giving up


class Grown(NamedTuple):
    """Chunk `i` has `codes[code_bounds[i]:code_bounds[i + 1]]`, and its samples likewise."""

    codes: Array
    code_bounds: Array
    samples: Array
    sample_bounds: Array
    facts: Array
    finished: bool


@kernel
def grow(
    terrain: Terrain, rules: Rules, seeds: Array, seed_bounds: Array, occurrences: Array, arena: Array
) -> Grown:
    """Every chunk that grows from the rows of `seeds`, each a pattern with its slice of `occurrences`.

    The occurrences of growing chunks are stacked in `arena`, or kept in memory if it is empty.
    Growth is left unfinished if the budget or the arena runs out.
    """
    terms = len(terrain.term_counts)
    # A step is a term, a side, and whether a gap lies between. `slots` says where its occurrences go.
    tallies = np.zeros(terms * 4, np.int64)
    slots = np.full(terms * 4, -1, np.int64)
    touched = np.empty(terms * 4, np.int32)
    codes, samples = np.empty(1024, np.int32), np.empty(1024, np.int64)
    facts = np.empty(1024, np.float64)
    code_bounds, sample_bounds = [0], [0]
    row = np.zeros(FACTS)
    longest = MAX_CODES if rules.guarded else 2 * MAX_UNGUARDED_WORDS - 1
    work = 0

    for seed in range(len(seeds)):
        ceiling = seeds[seed].max() if rules.from_rarest else terms
        seen = {_hash(seeds[seed])}
        stack = [(seeds[seed].copy(), occurrences[seed_bounds[seed] : seed_bounds[seed + 1]], 0, 0, 0)]
        while stack and work <= rules.budget:
            pattern, spans, parent, added, top = stack.pop()
            work += len(spans) + CHUNK_COST
            spans = _distinct(spans)
            _disperse(terrain, spans, row)
            frequency = int(row[FREQUENCY])
            if frequency < rules.frequency or row[SPREAD] < rules.spread:
                continue
            # Across a gap the tally overcounts, so the step is tested again on the true frequency.
            if (
                parent
                and not rules.guarded
                and not _admits(terrain, rules, pattern, parent, added << 2, frequency)
            ):
                continue
            row[PARENT], row[ADDED] = parent, added
            reach = MAX_GAP + 1 if not rules.guarded or pattern.min() >= 0 else 1
            steps = touched[: _tally(terrain, spans, reach, rules.guarded, ceiling, tallies, touched)]
            forced = _neighbours(terrain, steps, tallies, len(spans), row) if rules.guarded else -1

            edged = terrain.roles[pattern[0]] & OPENS and terrain.roles[pattern[-1]] & CLOSES
            if not rules.grows or (parent and forced < 0 and (edged or not rules.guarded)):
                kept = min(len(spans), SAMPLE)
                facts = _append(facts, (len(code_bounds) - 1) * FACTS, row)
                codes = _append(codes, code_bounds[-1], pattern)
                samples = _append(samples, sample_bounds[-1], spans[np.arange(kept) * len(spans) // kept])
                code_bounds.append(code_bounds[-1] + len(pattern))
                sample_bounds.append(sample_bounds[-1] + kept)

            room = 0
            for step in steps[: len(steps) * rules.grows]:
                if tallies[step] < rules.frequency or step >> 2 > ceiling or (forced >= 0 and step != forced):
                    continue
                if step == forced or _admits(terrain, rules, pattern, frequency, step, tallies[step]):
                    child = _extended(pattern, step, rules.guarded)
                    if (
                        terrain.roles[step >> 2] & MEMBER
                        and len(child) <= longest
                        and _hash(child) not in seen
                    ):
                        seen.add(_hash(child))
                        slots[step] = room
                        room += tallies[step]
            if 0 < len(arena) < top + room:
                work = rules.budget + 1
            elif room:
                children = arena[top : top + room] if len(arena) else np.empty(room, np.int64)
                _gather(terrain, spans, reach, rules.guarded, slots, children)
                for step in steps:
                    if slots[step] >= 0:
                        found = children[slots[step] - tallies[step] : slots[step]]
                        child = _extended(pattern, step, rules.guarded)
                        stack.append((child, found, frequency, int(step >> 2), top + slots[step]))
                        slots[step] = -1
            for step in steps:
                tallies[step] = 0

    return Grown(
        codes[: code_bounds[-1]],
        np.array(code_bounds),
        samples[: sample_bounds[-1]],
        np.array(sample_bounds),
        facts[: (len(code_bounds) - 1) * FACTS].reshape(-1, FACTS),
        work <= rules.budget,
    )


@kernel
def _tally(
    terrain: Terrain, spans: Array, reach: int, guarded: bool, ceiling: int, tallies: Array, touched: Array
) -> int:
    """Count the steps open to these occurrences, and list the distinct ones."""
    distinct = 0
    for number, span in enumerate(spans):
        if number % PREFETCH == 0:
            touched[distinct] = _prefetch(terrain.tokens, spans[number : number + PREFETCH])
        for side in (LEFT, RIGHT):
            for gap in range(reach):
                step = _step(terrain, span, side, gap, guarded)
                if not step:
                    break
                if gap == 0 or step >> 2 <= ceiling:
                    touched[distinct] = step
                    distinct += tallies[step] == 0
                    tallies[step] += 1
    return distinct


@kernel
def _gather(terrain: Terrain, spans: Array, reach: int, guarded: bool, slots: Array, children: Array) -> None:
    """The occurrences of each admitted step, written where `slots` says."""
    for span in spans:
        for side in (LEFT, RIGHT):
            for gap in range(reach):
                step = _step(terrain, span, side, gap, guarded)
                if not step:
                    break
                if slots[step] >= 0:
                    children[slots[step]] = span + gap + 1 - ((1 - side) * (gap + 1) << SPAN_BITS)
                    slots[step] += 1


@kernel
def _step(terrain: Terrain, span: int, side: int, gap: int, guarded: bool) -> int:
    """The step to the word that stands `gap` words away; or 0 at punctuation, which no gap crosses."""
    start = span >> SPAN_BITS
    term = terrain.word_terms[terrain.tokens[start + (span & SPAN_MASK) + gap if side else start - 1 - gap]]
    return term << 2 | side << 1 | (guarded and gap > 0) if terrain.roles[term] else 0


@kernel
def _prefetch(tokens: Array, spans: Array) -> int:
    """Read a little of each occurrence in a loop without branches, where the cache misses overlap."""
    total = 0
    for span in spans:
        start = span >> SPAN_BITS
        total += tokens[max(start - 2, 0)] + tokens[min(start + 2, len(tokens) - 1)]
    return total


@kernel
def _admits(terrain: Terrain, rules: Rules, pattern: Array, occurrences: int, step: int, count: int) -> bool:
    term, gapped = step >> 2, step & 1
    window = MAX_GAP + 1 if not rules.guarded else MAX_GAP if gapped else 1
    expected = occurrences * window * terrain.term_counts[term] / terrain.size
    if not rules.guarded:
        return count >= rules.probability * occurrences or np.log2(count / expected) >= rules.mi
    if not terrain.roles[term] & (FRAMES if gapped else CONTENT):
        # A function word next door is a bridge: "by and large" is reached through "and large".
        return not gapped
    if count <= expected or 2 * (count * np.log(count / expected) - count + expected) < STEP_LIKELIHOOD:
        return False
    senses = np.int64(terrain.senses[term]) * (terrain.senses[pattern[0]] if len(pattern) == 1 else 1)
    return np.log2(senses * count / expected) >= rules.normalised_mi


@kernel
def _neighbours(terrain: Terrain, steps: Array, tallies: Array, occurrences: int, row: Array) -> int:
    """Note how free each edge is. Gives the step that the chunk cannot do without, or -1."""
    forced, most = -1, UNFINISHED * occurrences
    row[LEFT_TOP : RIGHT_TOP + 1] = 0
    row[LEFT_EDGE : RIGHT_EDGE + 1] = 1
    for step in steps:
        if not step & 1:
            side, share = step >> 1 & 1, tallies[step] / occurrences
            row[LEFT_EDGE + side] -= share
            # "at the end of" is whole, however often "the" follows; so is a title before its name.
            edge, optional = (CLOSES, OPTIONAL_AFTER) if side == RIGHT else (OPENS, OPTIONAL_BEFORE)
            if terrain.roles[step >> 2] & (edge | optional) == edge:
                row[LEFT_TOP + side] = max(row[LEFT_TOP + side], share)
                if tallies[step] >= most:
                    forced, most = step, tallies[step]
    return forced


@kernel
def _disperse(terrain: Terrain, spans: Array, row: Array) -> None:
    """Frequency, documents, and Savický and Hlaváčová's average reduced frequency, which discounts bursts."""
    frequency = spread = document_end = 0
    last = -1
    for span in spans:
        start = span >> SPAN_BITS
        frequency += start != last
        last = start
        if start >= document_end:
            spread += 1
            document = terrain.block_documents[start >> BLOCK_BITS]
            while terrain.document_ends[document] <= start:
                document += 1
            document_end = terrain.document_ends[document]
    stride, covered = len(terrain.tokens) / max(frequency, 1), 0.0
    last -= len(terrain.tokens)
    for span in spans:
        covered += min((span >> SPAN_BITS) - last, stride)
        last = span >> SPAN_BITS
    row[FREQUENCY], row[SPREAD], row[REDUCED] = frequency, spread, covered / stride


@kernel
def _distinct(spans: Array) -> Array:
    """Sort in place and drop repeats. A gap disturbs the order only nearby, so insertion is linear."""
    kept = 0
    for span in spans:
        place = kept
        while place and spans[place - 1] > span:
            place -= 1
        if not place or spans[place - 1] != span:
            for later in range(kept, place, -1):
                spans[later] = spans[later - 1]
            spans[place] = span
            kept += 1
    return spans[:kept]


@kernel
def _extended(pattern: Array, step: int, guarded: bool) -> Array:
    joint = LOOSE if not guarded else SLOT if step & 1 else 0
    child = np.full(len(pattern) + 1 + (joint != 0), joint, np.int32)
    shift = 0 if step & 2 else len(child) - len(pattern)
    for place in range(len(pattern)):
        child[shift + place] = pattern[place]
    child[-1 if step & 2 else 0] = step >> 2
    return child


@kernel
def _hash(pattern: Array) -> int:
    value = 0
    for code in pattern:
        value = (value + code + 3) * 0x2545F4914F6CDD1D
        value ^= value >> 29
    return value


@kernel
def _append(array: Array, used: int, values: Array) -> Array:
    if used + len(values) > len(array):
        array = np.concatenate((array, np.empty(len(array) + len(values), array.dtype)))
    for place in range(len(values)):
        array[used + place] = values[place]
    return array
