"""The chunk lexicon: our phrasebook and glossary, WordNet, Wiktionary's headwords, and mined phrases."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from lexserver import paths
from lexserver.corpus.reference import reference_table
from lexserver.progress import Progress
from lexserver.reader.chunks import lexicon as columns
from lexserver.reader.chunks import rules
from lexserver.reader.chunks.features import gather_evidence
from lexserver.reader.chunks.judge import shipped_judge
from lexserver.reader.chunks.lexicon import Entry, Lexicon, Listing, compile_lexicon, construction_listing
from lexserver.reader.chunks.matching import find_candidates
from lexserver.reader.chunks.notation import OBJECT, Wording, wordings
from lexserver.reader.chunks.passage import read_passage
from lexserver.reader.personal import NUMBER
from lexserver.tables import read_table
from lexserver.text.english import wordnet
from lexserver.text.english.analysis import analyse
from lexserver.text.english.lists import FUNCTION_WORDS

WORD_CLASSES = ("", "NOUN", "ADJ", "ADV", "INTJ", "VERB")
# The miner's other shapes are pairs, which the constructions propose, or frames too open to be highlighted.
MINED_SHAPES = {"prepositional phrase": "phrase", "pair": "phrase", "verb + phrase": "idiom"}
WEAKEST_MINED = 8.5
MOST_SENSES = 3  # in a gloss

# An entry as one source gives it, before its pattern is read, and the facts that the source adds.
Row = tuple[Entry, dict[int, int]]


def build(folder: Path, progress: Progress) -> None:
    by_words: dict[tuple[str, ...], list[tuple[Wording, Entry, dict[int, int]]]] = defaultdict(list)
    for done, source in enumerate((_phrasebook, _wordnet, _headwords, _mined)):
        progress("entries", done / 6)
        for entry, facts in source():
            if NUMBER.fullmatch(entry.pattern):  # dictionaries list "twenty-first"
                continue
            for wording in wordings(entry.pattern, entry.kind):
                by_words[wording.words].append((wording, entry, facts))
    progress("patterns", 4 / 6)
    listings = list(_without_free_combinations(map(_merged, by_words.values())))
    listings += [construction_listing(*numbered) for numbered in enumerate(rules.CONSTRUCTIONS)]
    lexicon = compile_lexicon(listings)
    lexicon.save(folder)
    progress("compiling", 5 / 6)
    _compile_kernels(lexicon)


def _compile_kernels(lexicon: Lexicon) -> None:
    """So that the first reader does not wait for numba."""
    text = "She gave it up."
    passage = read_passage(text, analyse(text))
    shipped_judge().weigh(gather_evidence(passage, find_candidates(passage, lexicon)))


def _merged(rows: list[tuple[Wording, Entry, dict[int, int]]]) -> Listing:
    """The first source that has these words says what they mean and where their slots are."""
    wording, entry, _ = rows[0]
    own = [row for row in rows if row[1].source == entry.source]
    pattern = "; ".join(dict.fromkeys(other.pattern for _, other, _ in own))
    gloss = "; ".join(dict.fromkeys(other.gloss for _, other, _ in own if other.gloss))
    facts = {column: value for _, _, known in reversed(rows) for column, value in known.items()}
    facts[columns.TAKES_OBJECT] = all(other.takes_object for other, _, _ in own)
    entry = entry._replace(chunk=wording.chunk, pattern=pattern, gloss=gloss)
    return Listing(entry, [other for other, _, _ in own], facts)


def _without_free_combinations(listings: Iterable[Listing]) -> Iterator[Listing]:
    habitual = {row["chunk"]: row["habitual"] for row in read_table(rules.TABLES / "free-combinations.tsv")}
    for listing in listings:
        verdict = habitual.get(listing.entry.chunk)
        if verdict == "yes":
            yield listing._replace(entry=listing.entry._replace(kind="collocation"))
        elif verdict is None:
            yield listing
        elif columns.PHRASEBOOK in listing.facts:
            yield listing._replace(facts=listing.facts | {columns.TRANSPARENT: 1})


def _phrasebook() -> Iterator[Row]:
    for path in sorted((paths.DATA / "phrasebook").glob("*.tsv")):
        for row in read_table(path):
            entry = Entry("", row["kind"], row["pattern"], row["definition"], row["example"], "phrasebook")
            yield entry, {columns.PHRASEBOOK: columns.IN_PHRASEBOOK}
    for row in read_table(rules.TABLES / "glossary.tsv"):
        yield (
            Entry("", row["kind"], row["pattern"], row["definition"], "", "glossary"),
            {columns.PHRASEBOOK: columns.IN_GLOSSARY},
        )


def _wordnet() -> Iterator[Row]:
    common = (sense for sense in wordnet.multiword_senses() if sense.spelling.islower())
    for spelling, group in groupby(common, lambda sense: sense.spelling):
        senses = sorted(group, key=lambda sense: -sense.uses)
        if not spelling.replace(" ", "").replace("-", "").replace("'", "").isalpha():
            continue
        pos = senses[0].pos
        gloss = "; ".join(sense.gloss.partition(";")[0] for sense in senses[:MOST_SENSES] if sense.pos == pos)
        example = next((line for sense in senses for line in sense.examples if spelling in line.lower()), "")
        facts = {
            columns.WORDNET: len(senses),
            columns.USES: sum(sense.uses for sense in senses),
            columns.WORD_CLASS: WORD_CLASSES.index(pos),
        }
        yield _bare_entry(spelling, pos)._replace(gloss=gloss, example=example, source="WordNet"), facts


def _headwords() -> Iterator[Row]:
    for row in read_table(rules.TABLES / "headwords.tsv"):
        facts = {columns.HEADWORD: int(row["listed"]), columns.WORD_CLASS: WORD_CLASSES.index(row["class"])}
        yield _bare_entry(row["headword"], row["class"])._replace(source="Wiktionary"), facts


def _mined() -> Iterator[Row]:
    table = reference_table()
    for row in table.take((table.figures["score"] >= WEAKEST_MINED).nonzero()[0]):
        if row.shape in MINED_SHAPES and row.chunk.replace(" ", "").replace("'", "").isalpha():
            yield (
                Entry("", MINED_SHAPES[row.shape], row.chunk, source="corpus"),
                {columns.MINED: round(row.score)},
            )


def _bare_entry(headword: str, pos: str) -> Entry:
    """A headword's kind and slots, as far as its words and its part of speech tell."""
    words = headword.split()
    if pos != "VERB" or len(words) < 2:
        return Entry("", {"NOUN": "compound", "INTJ": "formula"}.get(pos, "phrase"), headword)
    verb, *rest = [OBJECT if word in rules.OBJECT_SLOTS else word for word in words]
    if all(word in rules.PARTICLES | rules.PREPOSITIONS | {OBJECT} for word in rest):
        separable = len(rest) == 1 and rest[0] in rules.PARTICLES and verb != "be"
        return Entry("", "phrasal-verb", " ".join([verb, *["(sth)"] * separable, *rest]))
    content = [word for word in rest if word not in FUNCTION_WORDS]
    is_light = verb in rules.LIGHT_VERBS and len(content) == 1 and rest[0] in ("a", "an", *content)
    # "take into account" has its object after the verb.
    has_object = rest[0] in rules.PREPOSITIONS and verb != "be"
    return Entry("", "light-verb" if is_light else "idiom", " ".join([verb, *["(sth)"] * has_object, *rest]))
