"""Reading Universal Dependencies treebanks, for training and measuring the tagger."""

import lzma
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.text.english.tokeniser import plain_form


class Token(NamedTuple):
    form: str
    lemma: str
    pos: str
    tag: str
    head: int
    relation: str
    glued: bool  # to the next token


def read_treebank(path: Path) -> list[list[Token]]:
    sentences = []
    for block in lzma.decompress(path.read_bytes()).decode().strip().split("\n\n"):
        rows = [line.split("\t") for line in block.splitlines() if line.partition("\t")[0].isdigit()]
        sentences.append(
            [
                Token(plain_form(r[1]), r[2], r[3], r[4], int(r[6]), r[7], "SpaceAfter=No" in r[9])
                for r in rows
            ]
        )
    return sentences


def as_arrays(sentences: list[list[Token]]) -> tuple[list[str], Array, Array]:
    """Distinct forms, each token's form, and whether it opens a sentence: what the tagger takes."""
    forms: dict[str, int] = {}
    ids = [forms.setdefault(token.form, len(forms)) for sentence in sentences for token in sentence]
    opens = [place == 0 for sentence in sentences for place in range(len(sentence))]
    return list(forms), np.array(ids, np.int32), np.array(opens)
