"""Rebuild data/chunks/vocabulary.npz and usage.npz from a corpus. Run it when the lexicon has grown.

python -m trainers.chunk_statistics DATA [--usage-only]
"""

import argparse
import lzma
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from sklearn.utils.extmath import randomized_svd

from lexserver.arrays import Array
from lexserver.cli.build import ensure_built
from lexserver.reader import artefacts
from lexserver.reader.chunks import knowledge
from lexserver.reader.chunks.knowledge import DETERMINERS, USAGE_FIGURES, WORD_FIGURES, short_keys
from lexserver.reader.chunks.lexicon import CONSTRUCTION, shipped_lexicon
from lexserver.reader.chunks.matching import find_candidates
from lexserver.reader.chunks.passage import CONTENT, FORM, ROLE_OF, TAG, TERM, Passage, read_passage
from lexserver.reader.chunks.rules import ROLE, key
from lexserver.reader.chunks.setting import setting_of
from lexserver.text.english import wordnet
from lexserver.text.english.analysis import analyse
from lexserver.text.english.lists import FUNCTION_WORDS

BLOCK = 1_000_000  # characters analysed at once
DOCUMENT = 3000  # tokens that count as one document, whatever the source's own divisions
WORDS, CONTEXT_WORDS, DIMENSIONS, WINDOW = 26_000, 5000, 48, 4
FEWEST_USES = 3  # of a pair that no list has
WEAKEST_ASSOCIATION = 1.5  # likewise, in bits
# WordNet's fields, roughly from the abstract to the concrete, so that one threshold can split them.
NOUN_FIELDS = """act event process communication cognition feeling motive state attribute relation
    phenomenon possession time quantity Tops group person location shape object substance body artifact
    food plant animal"""
VERB_FIELDS = """stative cognition emotion communication social possession perception change creation
    competition consumption weather body motion contact"""
FIELDS = {"NOUN": NOUN_FIELDS.split(), "VERB": VERB_FIELDS.split()}
FIRST_CONCRETE = {"NOUN": "location", "VERB": "consumption"}


def passages(data: Path) -> Iterator[tuple[int, Passage]]:
    """With the number of the source that each comes from."""
    for source, path in enumerate(sorted((data / "corpus" / "balanced").glob("*.txt.xz"))):
        with lzma.open(path, "rt", encoding="utf-8") as file:
            while lines := file.readlines(BLOCK):
                text = re.sub(r"(?m)^# .*", "", "\n".join(lines))
                yield source, read_passage(text, analyse(text))


def packed(
    keys: Array, figures: dict[str, Array], ranges: dict[str, float], **more: Array
) -> dict[str, Array]:
    """Sorted by key, with a row of zeros first."""
    table = np.column_stack([figures[name] / top * 255 for name, top in ranges.items()])
    short, order = np.unique(short_keys(keys), return_index=True)
    columns = {"figures": table.round().clip(0, 255).astype(np.uint8), **more}
    arrays = {name: np.insert(rows[order], 0, 0, axis=0) for name, rows in columns.items()}
    return {"keys": np.insert(short, 0, 0), **arrays}


def vocabulary(data: Path) -> dict[str, Array]:
    counts: Counter[str] = Counter()
    streams = []
    for _, passage in passages(data):
        for word, count in zip(passage.words, np.bincount(passage.word_ids).tolist(), strict=False):
            counts[word.term.lower()] += count
        streams.append(passage.trait(TERM)[passage.trait(CONTENT) > 0])
    wanted = (term for term, _ in counts.most_common() if term in FUNCTION_WORDS or wordnet.senses(term))
    terms = [term for term, _ in zip(wanted, range(WORDS), strict=False)]
    keys = np.array([key(term) for term in terms])
    figures = dict(zip(list(WORD_FIGURES)[1:], np.array([meanings(term) for term in terms]).T, strict=True))
    figures["count"] = np.log2([counts[term] for term in terms])
    return packed(keys, figures, WORD_FIGURES, vectors=word_vectors(keys, np.concatenate(streams)))


def meanings(term: str) -> tuple[float, int, int, int]:
    """How concrete the word's senses are, their number, and its usual field as a noun and as a verb."""
    senses = [sense for sense in wordnet.senses(term) if sense.spelling.islower()]
    concrete, total, usual = 0.0, 0.1, dict.fromkeys(FIELDS, 0)
    for rank, sense in enumerate(senses, 1):
        weight = sense.uses + 1 / rank
        total += weight
        if fields := FIELDS.get(sense.pos):
            place = fields.index(sense.field.partition(".")[2])
            usual[sense.pos] = usual[sense.pos] or place + 1
            concrete += weight * (place >= fields.index(FIRST_CONCRETE[sense.pos]))
    return concrete / total, len(senses), usual["NOUN"], usual["VERB"]


def word_vectors(keys: Array, stream: Array) -> Array:
    """Positive mutual information with nearby content words, factored (Levy, Goldberg and Dagan 2015)."""
    order = np.argsort(keys)
    ranks = order[np.searchsorted(keys[order], stream).clip(max=len(keys) - 1)]
    ranks = ranks[keys[ranks] == stream]
    together = np.zeros(len(keys) * CONTEXT_WORDS, np.float32)
    for distance in range(1, WINDOW + 1):
        for word, context in ((ranks[distance:], ranks[:-distance]), (ranks[:-distance], ranks[distance:])):
            np.add.at(together, (word * CONTEXT_WORDS + context)[context < CONTEXT_WORDS], np.float32(1))
    table = together.reshape(len(keys), CONTEXT_WORDS)
    contexts = table.sum(axis=0) ** 0.75 + 1
    table /= table.sum(axis=1, keepdims=True) + 1
    table /= contexts / contexts.sum()
    np.log(np.maximum(table, 1, out=table), out=table)
    left, strengths, _ = randomized_svd(table, DIMENSIONS + 1, n_iter=3, random_state=0)
    vectors = (left * np.sqrt(strengths))[:, 1:]  # the first axis is only frequency
    return (vectors / (np.abs(vectors).max(axis=1, keepdims=True) + 1e-9) * 31).round().astype(np.int8)


def occurrences(source: int, passage: Passage, tokens_before: int) -> dict[str, Array]:
    found = find_candidates(passage, shipped_lexicon())
    setting = setting_of(passage, found, knowledge.vocabulary())
    terms, forms, roles = (passage.trait(column) for column in (TERM, FORM, ROLE_OF))
    before, after = roles[setting.first - 1], roles[setting.last + 1]
    columns = {
        "source": np.full(len(before), source),
        "document": (tokens_before + setting.first) // DOCUMENT,
        "gap roles": setting.gaps.sequence,
        "left": terms[setting.first - 1],
        "right": terms[setting.last + 1],
        "construction": found.facts[:, CONSTRUCTION],
        "wording": terms[setting.gaps.first] ^ forms[setting.last] >> 1 ^ setting.gaps.size,
    }
    shares = {
        "listed": found.is_listed,
        "expected": setting.expected,
        **{f"gap {size}": setting.gaps.size == size for size in range(3)},
        "hyphenated": passage.hyphenated[setting.last],
        "particle": passage.trait(TAG)[setting.last] == key("RP"),
        **{f"with {word}": terms[setting.gaps.first] == key(word) for word in DETERMINERS},
        "plural": passage.trait(TAG)[setting.last] == key("NNS"),
        "before noun": after == ROLE["NOUN"],
        "before pause": after <= ROLE["CCONJ"],
        "after determiner": (before == ROLE["DET"]) | (before == ROLE["POSSESSIVE"]),
        "cohesion": (setting.topic.cohesion + 1) / 2,
        "concreteness": setting.topic.concreteness,
    }
    return {
        "key": found.keys,
        **{name: column.astype(np.uint32) for name, column in columns.items()},
        **{name: column.astype(np.float16) for name, column in shares.items()},
    }


def usage(data: Path) -> dict[str, Array]:
    blocks, tokens = [], 0
    for source, passage in passages(data):
        blocks.append(occurrences(source, passage, tokens))
        tokens += len(passage.word_ids)
    seen = {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
    keys, chunks, counts = np.unique(seen.pop("key"), return_inverse=True, return_counts=True)

    def tally(name: str) -> tuple[Array, Array, Array]:
        """For each distinct value that a chunk has: the chunk, the value, and its share of the uses."""
        pairs, sizes = np.unique(chunks << 32 | seen[name], return_counts=True)
        return pairs >> 32, pairs & 0xFFFFFFFF, sizes / counts[pairs >> 32]

    def entropy(name: str) -> Array:
        owners, _, shares = tally(name)
        return np.bincount(owners, -shares * np.log2(shares))

    def commonest(name: str) -> tuple[Array, Array]:
        """Each chunk's commonest value, and its share."""
        owners, values, shares = tally(name)
        best = np.lexsort((-shares, owners))[np.flatnonzero(np.diff(owners, prepend=-1))]
        return values[best], shares[best]

    means = (name for name, column in seen.items() if column.dtype == np.float16)
    figures = {name: np.bincount(chunks, seen[name]) / counts for name in means}
    figures["count"] = np.log2(counts + 1)
    figures["genres"] = 2 ** entropy("source")
    figures["documents"] = np.bincount(tally("document")[0]) / counts
    figures["gap entropy"] = entropy("gap roles")
    for side in ("left", "right"):
        figures[f"{side} entropy"] = entropy(side) / np.minimum(figures["count"], 8)
    figures["fixedness"] = commonest("wording")[1]
    figures["construction"] = commonest("construction")[0]
    association = figures["count"] - figures["expected"]
    is_habit = (counts * figures["documents"] >= FEWEST_USES - 0.01) & (association > WEAKEST_ASSOCIATION)
    kept = (figures["listed"] > 0) | is_habit
    # Sixteen levels of a share tell as much as 256, and take half the room.
    shares = (name for name, top in USAGE_FIGURES.items() if top == 1 and name != "cohesion")
    figures |= {name: (figures[name] * 15).round() / 15 for name in shares}
    return packed(keys[kept], {name: column[kept] for name, column in figures.items()}, USAGE_FIGURES)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--usage-only", action="store_true", help="keep the vocabulary as it is")
    arguments = parser.parse_args()
    ensure_built(artefacts.ALL)
    if not arguments.usage_only:
        np.savez_compressed(knowledge.VOCABULARY_FILE, **vocabulary(arguments.data))
    arrays = usage(arguments.data)
    np.savez_compressed(
        knowledge.USAGE_FILE, keys=arrays["keys"], figures=np.asfortranarray(arrays["figures"])
    )
    print(f"{len(arrays['keys']):,} chunks")


if __name__ == "__main__":
    main()
