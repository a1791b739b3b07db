import pytest

from lexserver.corpus.decisions import Decision
from lexserver.errors import NotFoundError
from lexserver.reader.cards import chunk_card
from lexserver.reader.chunks.rules import TABLES
from lexserver.tables import read_table


def test_a_phrasebook_card():
    card = chunk_card("give up")
    assert (card["kind"], card["pattern"], card["source"]) == ("phrasal-verb", "give (sth) up", "phrasebook")
    assert card["frequency"] > 100
    own, *lines = card["examples"]
    assert own["source"] == "phrasebook" and len(lines) >= 2
    for example in card["examples"]:
        verb, particle = (example["text"][start:end].lower() for start, end in example["spans"])
        assert verb in ("give", "gives", "gave", "given", "giving") and particle == "up"


def test_a_collocation_is_explained_through_its_words():
    card = chunk_card("heavy rain")
    assert card["kind"] == "collocation"
    assert "usual adjective" in card["gloss"] and "water" in card["gloss"]
    assert card["examples"]


def test_nearly_every_written_example_reaches_its_card():
    rows = read_table(TABLES / "examples.tsv")[::4]
    missing = [
        row["chunk"]
        for row in rows
        if row["example"] not in (example["text"] for example in chunk_card(row["chunk"])["examples"])
    ]
    assert len(missing) < 0.05 * len(rows), missing


def test_every_highlighted_chunk_has_a_card(lit):
    text = (
        "The nurse took his temperature, and he wandered off into the heavy rain. Bone marrow tests cause "
        "problems, but she was keenly aware of the risk factors. They zhuzhed it up and got lucky."
    )
    found = lit(text)
    assert len(found) >= 6
    for chunk in found:
        card = chunk_card(chunk)
        assert card["chunk"] == chunk and card["gloss"] and card["pattern"]


def test_a_pair_that_was_tagged_oddly_still_has_a_card():
    assert chunk_card("music pervade")["gloss"]


def test_a_lexicographer_s_chunk_and_gloss():
    decision = Decision("the _ of the union", "the _ of the Union", "accepted", "ours")
    card = chunk_card("the of the Union", [decision])
    assert (card["gloss"], card["pattern"], card["source"]) == ("ours", "the _ of the Union", "lexicographer")
    assert card["examples"]


@pytest.mark.parametrize("chunk", ["", "word", "<noun-noun>", "of of of of", "% _"])
def test_what_is_no_chunk_has_no_card(chunk):
    with pytest.raises(NotFoundError):
        chunk_card(chunk)
