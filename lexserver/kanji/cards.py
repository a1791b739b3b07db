"""A kanji as a card for review."""

from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.queries import place
from lexserver.store import Database
from lexserver.vocabulary.cards import Card, Origin, add_cards

SHOWN = 3  # meanings, and readings of each kind


def kanji_card(kanji: str, origin: Origin, note: str = "") -> Card:
    facts = dictionary().facts(kanji)
    whole = [reading for reading in facts["kun"] if "-" not in reading]
    kun = [reading.replace(".", "(") + ")" * ("." in reading) for reading in whole]
    reading = "、".join(facts["on"][:SHOWN] + kun[:SHOWN])
    return Card("ja", kanji, reading, ", ".join(facts["meanings"][:SHOWN]), origin, note)


def keep_for_review(database: Database, learner: int, typed: str) -> None:
    """Bring back a kanji that the learner had to look up."""
    with database.write() as connection:
        add_cards(connection, learner, [kanji_card(place(typed), "kanji")])
