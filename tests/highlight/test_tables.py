import pytest

from lexserver import paths
from lexserver.reader.chunks.notation import wordings
from lexserver.reader.chunks.rules import KINDS, TABLES
from lexserver.reader.chunks.rulings import signature_of
from lexserver.tables import read_table

PHRASEBOOK = [row for path in sorted((paths.DATA / "phrasebook").glob("*.tsv")) for row in read_table(path)]


@pytest.mark.parametrize(
    ("pattern", "chunks"),
    [
        ("give (sth) up", ["give up"]),
        ("take/have a look", ["take a look", "have a look"]),
        ("in (the) light of", ["in the light of", "in light of"]),
        ("pull sb's leg", ["pull someone's leg"]),
        ("look after sb/sth", ["look after"]),
    ],
)
def test_notation(pattern, chunks):
    assert [wording.chunk for wording in wordings(pattern, "idiom")] == chunks


def test_every_written_entry_parses():
    for row in PHRASEBOOK + read_table(TABLES / "glossary.tsv"):
        assert row["kind"] in KINDS and row["definition"], row
        assert any(wordings(row["pattern"], row["kind"])), row


def test_nearly_every_example_lights_up_its_own_entry(lit):
    def is_lit(row):
        own = {signature_of(wording.chunk) for wording in wordings(row["pattern"], row["kind"])}
        return not own.isdisjoint(map(signature_of, lit(row["example"])))

    sample = PHRASEBOOK[::3]
    dark = [row["example"] for row in sample if not is_lit(row)]
    assert len(dark) < 0.07 * len(sample), dark
