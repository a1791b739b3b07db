import pytest

from lexserver.corpus.decisions import Decision


@pytest.mark.parametrize(
    ("pattern", "shown", "text", "chunk"),
    [
        ("give _ up", "gave _ up", "She gave up smoking.", "give up"),
        ("in term of", "in terms of", "It is good in terms of cost.", "in terms of"),
        ("make … decision", "make a decision", "We made a decision.", "make a decision"),
        ("make up one's mind", "made up his mind", "I made up my mind.", "make up one's mind"),
        ("heavy rain", "heavy rain", "Heavy rain fell.", "heavy rain"),
    ],
)
def test_a_rejected_chunk_stays_dark_whoever_proposed_it(lit, pattern, shown, text, chunk):
    assert chunk in lit(text)
    assert chunk not in lit(text, Decision(pattern, shown, "rejected", ""))


def test_a_rejection_touches_no_other_chunk(lit):
    assert "in case of" in lit(
        "In case of fire, run.", Decision("in the case of", "in the case of", "rejected", "")
    )


def test_an_accepted_chunk_lights_up_in_any_form(lit):
    decision = Decision("feed _ to the gnome", "feed _ to the gnomes", "accepted", "throw away")
    found = lit("He fed my report to the gnomes.", decision)["feed to the gnomes"]
    assert (found["covers"], found["gloss"]) == (["fed", "to", "the", "gnomes"], "throw away")
    assert "feed to the gnomes" not in lit("He fed them, and then, much later, went to the gnomes.", decision)


def test_an_accepted_chunk_is_shown_once(lit):
    decision = Decision("heavy rain", "heavy rains", "accepted", "")
    assert [chunk["kind"] for chunk in lit("Heavy rain fell.", decision).values()] == ["collocation"]


def test_a_gloss_replaces_ours(lit):
    assert lit("She gave it up.", Decision("give up", "give up", None, "quit"))["give up"]["gloss"] == "quit"


@pytest.mark.parametrize("pattern", ["", "_", "word", "(a/b", "… …", "<verb> <noun>", "a " * 50])
def test_a_pattern_that_can_match_nothing_is_harmless(lit, pattern):
    assert list(lit("She gave it up.", Decision(pattern, pattern, "accepted", ""))) == ["give up"]
