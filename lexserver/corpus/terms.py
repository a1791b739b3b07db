"""Terms are what chunks are made of. Their roles tell the miner where each may stand."""

from enum import IntFlag

from lexserver.text.english.lists import word_list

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


CONTENT_CLASSES = frozenset(("NOUN", "VERB", "ADJ", "ADV"))
_NEVER_OPEN = word_list("never open a chunk")
_NEVER_CLOSE = word_list("never close a chunk")
_PARTICLES = word_list("particles")


def role(term: str, pos: str, capitalised: bool) -> int:
    """`pos` is the term's usual part of speech, and `capitalised` whether it nearly always has a capital."""
    if not any(map(str.isalnum, term)):
        return 0
    is_name = pos == "PROPN" or (capitalised and pos in ("NOUN", "ADJ"))
    is_letter = len(term) == 1 and pos not in ("DET", "PRON")
    if is_name or is_letter or pos in ("X", "SYM") or not term.replace("-", "").replace("'", "").isalpha():
        return Role.WORD.value
    roles = Role.WORD.value | Role.MEMBER.value
    if pos in CONTENT_CLASSES and term not in _PARTICLES:
        roles |= Role.CONTENT.value
    if pos in CONTENT_CLASSES or pos in ("ADP", "SCONJ"):
        roles |= Role.FRAMES.value
    if term not in _NEVER_OPEN:
        roles |= Role.OPENS.value
    return roles if term in _NEVER_CLOSE else roles | Role.CLOSES.value
