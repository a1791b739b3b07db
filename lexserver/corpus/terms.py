"""Terms are what chunks are made of. Their roles tell the miner where each may stand."""

from enum import IntFlag

MAX_GAP = 3  # words between two neighbours in a chunk: the paper's five-word window

# In a pattern, a joint between two terms is a slot, loose, or else tight.
SLOT, LOOSE = -1, -2
JOINT_MARKS = {SLOT: "_", LOOSE: "…"}
JOINTS = {mark: joint for joint, mark in JOINT_MARKS.items()}
SHORTEST_GAPS = {SLOT: 1, LOOSE: 0}


class Role(IntFlag):
    WORD = 1  # not punctuation: may fill a gap
    MEMBER = 2  # not a name or a figure: may be part of a chunk
    CONTENT = 4
    FRAMES = 8  # may stand across a slot from the rest of its chunk
    OPENS = 16
    CLOSES = 32
    OPTIONAL_BEFORE = 64  # a chunk is whole without it
    OPTIONAL_AFTER = 128


CONTENT_CLASSES = frozenset(("NOUN", "VERB", "ADJ", "ADV"))
