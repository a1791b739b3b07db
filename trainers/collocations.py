"""Shortlist pairs for data/chunks/collocations.tsv, likeliest first, to be read and given a verdict.

    python -m trainers.collocations DATA [HOW_MANY]

The verdicts already in the table teach a ranker what a pair worth learning looks like in the corpus.
"""

import sys
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingClassifier

from lexserver.arrays import Array
from lexserver.cli.build import ensure_built
from lexserver.reader import artefacts
from lexserver.reader.chunks.collocations import COLLOCATES, verdicts
from lexserver.reader.chunks.features import gather_evidence
from lexserver.reader.chunks.knowledge import usage
from lexserver.reader.chunks.lexicon import CONSTRUCTION, shipped_lexicon
from lexserver.reader.chunks.matching import find_candidates
from lexserver.reader.chunks.notation import Variation, plain_word
from lexserver.reader.chunks.rules import flagged
from trainers.chunk_statistics import passages

FEWEST_USES, FEWEST_GENRES, WEAKEST_ASSOCIATION = 5, 1.5, 3.5
# These go with almost any word.
FREE_WORDS = frozenset(
    """other many same such few first last next own more most much several whole certain various different
    new second third fourth fifth only little less least former latter single entire particular previous
    following additional further numerous multiple enough able likely else thing stuff lot people person
    someone kind sort type bit one very so too also just really quite pretty then now here there even
    still again ever never always often already yet almost rather how why where when not well as ago
    once away back today tomorrow yesterday tonight maybe perhaps actually probably basically sometimes
    usually soon later somewhat fairly extremely relatively especially particularly simply merely
    anymore somewhere anywhere everywhere sure okay percent cent million billion hundred thousand say
    use include want need let like know think mean call""".split()  # noqa: SIM905
)
# The measures that belong to a pair rather than to one use of it.
OF_THE_PAIR = ("usual", "association", "likeness", "wordnet", "headword", "share of first", "share of last")
OF_ITS_WORDS = ("count", "senses", "concreteness", "field")


def corpus_pairs(data: Path) -> dict[str, Array]:
    """Each habitual pair of terms, with its measures."""
    pairs, seen = {}, np.empty(0, np.int64)
    for _, passage in passages(data):
        found = find_candidates(passage, shipped_lexicon())
        construction = found.facts[:, CONSTRUCTION]
        is_pair = COLLOCATES[construction] & ~flagged("reversed")[construction]
        found = found.where(is_pair & (found.variations == Variation.NONE) & ~np.isin(found.keys, seen))
        found = found.where(usage().at(usage().rows(found.keys))["count"] >= np.log2(FEWEST_USES + 0.5))
        found = found.where(np.unique(found.keys, return_index=True)[1])
        seen = np.concatenate((seen, found.keys))
        measures = gather_evidence(passage, found).measures
        wanted = (measures["association"] > WEAKEST_ASSOCIATION) & (measures["usual genres"] > FEWEST_GENRES)
        names = [name for name in measures if name.startswith(OF_THE_PAIR) or name.endswith(OF_ITS_WORDS)]
        table = np.column_stack([measures[name] for name in ("usual count", "usual genres", *names)])
        for tokens, row in zip(found.where(wanted).token_lists(), table[wanted], strict=True):
            terms = [plain_word(passage.words[passage.word_ids[token]].term) for token in tokens]
            if FREE_WORDS.isdisjoint(terms):
                pairs[" ".join(terms)] = row
    return pairs


def shortlist(pairs: dict[str, Array]) -> list[str]:
    known = verdicts()
    read = [pair for pair in pairs if pair in known]
    ranker = HistGradientBoostingClassifier(max_depth=4, learning_rate=0.04, max_iter=200, random_state=0)
    ranker.fit([pairs[pair] for pair in read], [known[pair] for pair in read])
    unread = [pair for pair in pairs if pair not in known]
    table = np.array([pairs[pair] for pair in unread])
    # Of two equally likely pairs, the commoner and more widespread will be met more often.
    worth = ranker.predict_proba(table)[:, 1] * table[:, 0] * np.sqrt(table[:, 1])
    return [unread[place] for place in np.argsort(-worth)]


if __name__ == "__main__":
    ensure_built(artefacts.ALL)
    print(*shortlist(corpus_pairs(Path(sys.argv[1])))[: int(sys.argv[2]) if sys.argv[2:] else 500], sep="\n")
