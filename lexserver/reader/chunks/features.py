"""What the judge sees of each candidate."""

from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.reader.chunks import lexicon as columns
from lexserver.reader.chunks.collocations import is_habitual
from lexserver.reader.chunks.knowledge import usage, vocabulary
from lexserver.reader.chunks.matching import Candidates
from lexserver.reader.chunks.passage import CAPITAL, CONTENT, ROLE_OF, TAG, TERM, Passage
from lexserver.reader.chunks.rules import ROLE, TABLES, flagged, key, role_mask
from lexserver.reader.chunks.setting import Setting, setting_of
from lexserver.tables import read_table

CUE_BITS = 19
CUES = [row["cue"].split() for row in read_table(TABLES / "cues.tsv")]
_OBSERVATIONS = sorted({name for cue in CUES for name in cue})
_CUE_MIXERS = np.array(
    [
        [(key(f"{cue} {name}") << 31 | key(f"{name} {cue}") | 1) * (name in cue) for cue in CUES]
        for name in _OBSERVATIONS
    ],
    np.uint64,
)
_GAP_ROLES = ("DET", "POSSESSIVE", "PRON", "ADJ", "ADV", "NOUN PROPN", "PARTICIPLE", "OF CCONJ", "AUX")
_NOVEL = flagged("novel")
_TAGS = ("RP", "RB", "IN", "TO", "VBN", "VBG", "NNS")


class Evidence(NamedTuple):
    """A row for each candidate."""

    measures: dict[str, Array]  # numbers, for the trees
    cues: Array  # hashes, for the linear models
    topic: Array  # vectors, likewise


def plausible(candidates: Candidates) -> Candidates:
    """Without the pairs that no list has and that the corpus hardly saw."""
    is_novel = _NOVEL[candidates.facts[:, columns.CONSTRUCTION]]
    return candidates.where(
        candidates.is_listed | is_novel | is_habitual(candidates) | (usage().rows(candidates.keys) > 0)
    )


def gather_evidence(passage: Passage, candidates: Candidates) -> Evidence:
    setting = setting_of(passage, candidates, vocabulary())
    measures = {
        **dict(zip(columns.FACTS, candidates.facts.T, strict=True)),
        **_shape(passage, candidates, setting),
        **_neighbours(passage, setting),
        **_rivals(passage, candidates),
        **_habits(passage, candidates, setting),
    }
    topic = setting.topic
    vectors = np.hstack((topic.own, topic.around, 4 * topic.own * topic.around))
    return Evidence(measures, _cues(passage, candidates, setting), vectors)


def _shape(passage: Passage, candidates: Candidates, setting: Setting) -> dict[str, Array]:
    places, gaps = candidates.places, setting.gaps
    roles, tags = passage.trait(ROLE_OF), passage.trait(TAG)
    is_inflected = candidates.inflected[:, None] >> np.arange(places.shape[1]) & 1
    capitals = passage.trait(CAPITAL) * (np.roll(passage.word_ids, 1) > 0)
    return {
        "size": candidates.sizes,
        "content words": passage.trait(CONTENT)[places].sum(axis=1),
        "variation": candidates.variations,
        "inflected": candidates.inflected > 0,
        "inflected nouns": (is_inflected & (roles[places] == ROLE["NOUN"])).sum(axis=1),
        "capitals": capitals[places].sum(axis=1) / candidates.sizes,
        "hyphens": passage.hyphenated[places[:, 1:]].sum(axis=1) / (candidates.sizes - 1),
        "cuts a word": passage.hyphenated[setting.first] | passage.hyphenated[setting.last + 1],
        "first role": roles[setting.first],
        "last role": roles[setting.last],
        "first is participle": tags[setting.first] == key("VBN"),
        **{f"last is {tag}": tags[setting.last] == key(tag) for tag in _TAGS},
        "gap": gaps.size,
        "gap first role": roles[gaps.first],
        "gap last role": roles[gaps.last],
        **{f"gap has {names}": gaps.roles & role_mask(names) > 0 for names in _GAP_ROLES},
    }


def _neighbours(passage: Passage, setting: Setting) -> dict[str, Array]:
    roles, topic = passage.trait(ROLE_OF), setting.topic
    return {
        "role before": roles[setting.first - 1],
        "role after": roles[setting.last + 1],
        "role 2 after": roles[setting.last + 2],
        "cohesion here": topic.cohesion,
        "closest word": topic.closest,
        "concreteness here": topic.concreteness,
        "topic words": topic.evidence,
    }


def _rivals(passage: Passage, candidates: Candidates) -> dict[str, Array]:
    """How the candidate stands among the others that want its words."""
    places, sizes = candidates.places, candidates.sizes
    rows, steps = np.nonzero(places)
    tokens = places[rows, steps]
    measures = {}
    for name, is_rival in (
        ("listed", candidates.is_listed),
        ("phrasebook", candidates.facts[:, columns.PHRASEBOOK] > 0),
    ):
        longest = np.zeros(len(passage.word_ids), np.int64)
        np.maximum.at(longest, tokens, (sizes * is_rival)[rows])
        measures[f"inside {name}"] = np.where(places > 0, longest[places], 99).min(axis=1) - sizes
        measures[f"touches {name}"] = longest[places].max(axis=1) - sizes
        claims = np.bincount(tokens[is_rival[rows]], minlength=len(longest))
        measures[f"{name} rivals"] = claims[places].max(axis=1) - is_rival
    return measures


def _habits(passage: Passage, candidates: Candidates, setting: Setting) -> dict[str, Array]:
    """How the chunk and its words behave in the corpus, and whether this use is like the others."""
    used = usage().at(usage().rows(candidates.keys))
    words = setting.words
    first, last, rarest = (passage.word_ids[token] for token in (setting.first, setting.last, setting.rarest))
    counts = words["count"]
    shares = [used["gap 0"], used["gap 1"], used["gap 2"], 1 - used["gap 0"] - used["gap 1"] - used["gap 2"]]
    vectors = vocabulary().vectors
    one, other = (vectors[setting.word_rows[word]].astype(np.float32) for word in (first, last))
    lengths = np.sqrt(np.einsum("ij,ij->i", one, one) * np.einsum("ij,ij->i", other, other)) + 1
    return {
        **{f"usual {name}": figures for name, figures in used.items()},
        "association": used["count"] - setting.expected,
        "share of first": used["count"] - counts[first],
        "share of last": used["count"] - counts[last],
        "share of rarest": used["count"] - counts[rarest],
        "share of this gap": np.choose(np.minimum(setting.gaps.size, 3), shares),
        "likeness": np.einsum("ij,ij->i", one, other) / lengths,
        **{f"first {name}": figures[first] for name, figures in words.items()},
        **{f"last {name}": figures[last] for name, figures in words.items()},
        "rarest concreteness": words["concreteness"][rarest],
    }


def _cues(passage: Passage, candidates: Candidates, setting: Setting) -> Array:
    terms, tags, roles = (passage.trait(column) for column in (TERM, TAG, ROLE_OF))
    first, last, gaps, facts = setting.first, setting.last, setting.gaps, candidates.facts
    noun_fields, verb_fields = (
        setting.words[f"{pos} field"].round()[passage.word_ids] for pos in ("noun", "verb")
    )
    fields = np.where(roles == ROLE["NOUN"], noun_fields, verb_fields + 50)
    construction = facts[:, columns.CONSTRUCTION]
    seen = {
        "group": np.where(construction > 0, construction + 20, facts[:, columns.KIND] + 1),
        "chunk": candidates.keys,
        "size": candidates.sizes,
        "variation": candidates.variations + 4 * np.minimum(candidates.inflected, 2),
        "tags": (tags[candidates.places[:, :4]] << np.arange(4)).sum(axis=1),
        "is-gapped": gaps.size > 0,
        "gap-roles": gaps.sequence,
        "gap-first": terms[gaps.first],
        "gap-last": terms[gaps.last],
        "first-field": fields[first],
        "last-field": fields[last],
        "before-2-role": roles[first - 2],
        "after-2-role": roles[last + 2],
    }
    for name, token in (("first", first), ("last", last), ("before", first - 1), ("after", last + 1)):
        seen |= {name: terms[token], f"{name}-tag": tags[token], f"{name}-role": roles[token]}
    values = np.array([seen[name].astype(np.uint64) for name in _OBSERVATIONS]).T
    return (values @ _CUE_MIXERS * np.uint64(0x9E3779B97F4A7C15) >> np.uint64(64 - CUE_BITS)).astype(np.int32)
