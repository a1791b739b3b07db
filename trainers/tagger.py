"""Train the English tagger and write data/english/tagger.npz.

python -m trainers.tagger DATA
"""

import random
import sys
from collections import Counter
from pathlib import Path

import numba
import numpy as np

from lexserver.arrays import Array
from lexserver.text.english import tagger
from lexserver.text.english.tagger import HASH_BITS, JOINT, LANES, SOLO, feature_hash, joint_hashes
from trainers.treebanks import Token, as_arrays, read_treebank

TREEBANKS = ("en_ewt-ud-train.conllu.xz", "en_eslspok-ud-train.conllu.xz")
EPOCHS = 14
MARGIN = 12  # keep learning until the right label wins by this much
DROPOUT = 0.15  # so that no feature is leant on alone
SMALLEST_ROW = 6  # of 127; weaker rows are dropped


def main(data: Path) -> None:
    arrays = train([sentence for name in TREEBANKS for sentence in read_treebank(data / "english" / name)])
    np.savez_compressed(tagger.WEIGHTS, **arrays)

    model = tagger.Model.unpack(**arrays)
    dev = read_treebank(data / "english" / "en_ewt-ud-dev.conllu.xz")
    tokens = (token for sentence in dev for token in sentence)
    found = tagger.tag(*as_arrays(dev), model)
    right = [model.labels[label][0] == token.pos for label, token in zip(found, tokens, strict=True)]
    print(f"{len(arrays['hashes']):,} features; UPOS on EWT dev {np.mean(right):.2%}")


def train(sentences: list[list[Token]]) -> dict[str, Array]:
    """The arrays that `tagger.Model.unpack` takes."""
    sentences = sentences + _variants(sentences, random.Random(0))
    pairs = [_label(token) for sentence in sentences for token in sentence]
    labels = [pair for pair, _ in Counter(pairs).most_common(LANES)]
    commonest = {pos: labels.index((pos, tag)) for pos, tag in reversed(labels)}
    numbers = {label: number for number, label in enumerate(labels)}

    forms, form_ids, opens = as_arrays(sentences)
    padded, places = tagger.pad_sentences(form_ids, opens)
    gold = np.zeros(len(padded), np.uint8)
    gold[places] = [numbers.get(pair, commonest[pair[0]]) for pair in pairs]
    classes = np.array([commonest[pos] for pos, _ in labels])
    # A wrong Universal tag costs more than a wrong Penn tag within it.
    margins = MARGIN * (np.where(classes[:, None] == classes, 0.5, 2) - np.eye(LANES) / 2)
    rows, averaged = _train(padded, tagger.trait_table(forms), gold, places[opens], margins)

    weights = np.clip(np.round(averaged * 127 / np.quantile(np.abs(averaged), 0.999995)), -127, 127)
    weights[np.abs(weights) < 2] = 0
    hashes = np.flatnonzero(rows)
    hashes = hashes[np.abs(weights).max(axis=1)[rows[hashes]] >= SMALLEST_ROW]
    kept = weights[rows[hashes]].astype(np.int8)
    return {"labels": np.array(labels), "hashes": hashes.astype(np.uint32), "weights": kept}


def _label(token: Token) -> tuple[str, str]:
    plain = {"PUNCT": "." if token.tag == "." else ",", "SYM": "SYM", "X": "FW", "INTJ": "UH", "NUM": "CD"}
    return token.pos, plain.get(token.pos, token.tag)


def _variants(sentences: list[list[Token]], chance: random.Random) -> list[list[Token]]:
    """Sentences as our tokeniser and real typists give them: hyphens kept in words, and in capitals."""
    variants = [joined for sentence in sentences if len(joined := _join_hyphens(sentence)) < len(sentence)]
    for sentence in chance.sample(sentences, len(sentences) // 25):
        variants.append([token._replace(form=token.form.upper()) for token in sentence])
    return variants


def _join_hyphens(sentence: list[Token]) -> list[Token]:
    joined, start = [], 0
    while start < len(sentence):
        end = start
        while end + 2 < len(sentence) and sentence[end].glued and sentence[end + 1][::6] == ("-", True):
            end += 2
        parts = sentence[start : end + 1]
        head = next((part for part in parts[::2] if not start < part.head <= end + 1), parts[-1])
        if end > start and head.relation in ("amod", "compound") and head.pos != "PROPN":
            head = head._replace(pos="ADJ", tag="JJ")
        joined.append(head._replace(form="".join(part.form for part in parts)))
        start = end + 1
    return joined


@numba.njit
def _train(forms: Array, traits: Array, gold: Array, starts: Array, margins: Array) -> tuple[Array, Array]:
    np.random.seed(0)
    rows = np.zeros(2**HASH_BITS, np.int32)
    weights = np.zeros((900_000, LANES), np.float32)
    stamped = np.zeros_like(weights)  # each update times its step, from which the average follows
    tags = np.full(len(forms), LANES, np.uint8)
    hashes = np.empty(JOINT + len(SOLO), np.int64)
    used, step = 1, 1
    for _ in range(EPOCHS):
        np.random.shuffle(starts)
        for start in starts:
            at = start
            while forms[at]:
                joint_hashes(traits, forms, tags, at, hashes)
                for template in range(len(SOLO)):
                    offset, trait = SOLO[template]
                    hashes[JOINT + template] = feature_hash(template, traits[forms[at + offset], trait], 0)
                active = hashes[np.random.random(len(hashes)) > DROPOUT]
                scores = np.zeros(LANES, np.float32)
                for feature in active:
                    scores += weights[rows[feature]]
                tags[at] = scores.argmax()
                rival = (scores + margins[gold[at]]).argmax()
                if rival != gold[at]:
                    for feature in active:
                        if not rows[feature]:
                            rows[feature], used = used, used + 1
                        row = rows[feature]
                        weights[row, gold[at]] += 1
                        weights[row, rival] -= 1
                        stamped[row, gold[at]] += step
                        stamped[row, rival] -= step
                step += 1
                at += 1
    return rows, (weights - stamped / np.float32(step))[:used]


if __name__ == "__main__":
    main(Path(sys.argv[1]))
