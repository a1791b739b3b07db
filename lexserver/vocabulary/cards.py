"""What comes back for review: mistakes, kanji looked up and saved items, each on its own FSRS schedule."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple

import sqlalchemy as sa

from lexserver.errors import NotFoundError
from lexserver.learner.identity import learner_column
from lexserver.store import Database, metadata

Origin = Literal["mistake", "kanji", "saved"]
Rating = Literal["again", "hard", "good", "easy"]
RATINGS: tuple[Rating, ...] = ("again", "hard", "good", "easy")

cards = sa.Table(
    "cards",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    learner_column(nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("item", sa.Text, nullable=False),
    sa.Column("reading", sa.Text, nullable=False),
    sa.Column("gloss", sa.Text, nullable=False),
    sa.Column("origin", sa.Text, nullable=False),
    sa.Column("note", sa.Text, nullable=False),
    sa.Column("added", sa.DateTime, nullable=False),
    sa.Column("due", sa.DateTime, nullable=False),
    sa.Column("reviews", sa.Integer, nullable=False),
    sa.Column("memory", sa.JSON),  # FSRS's own record, from the first review
    sa.UniqueConstraint("learner", "language", "item", "reading"),
    sa.Index("cards_by_due", "learner", "due"),
    sqlite_autoincrement=True,
)


class Card(NamedTuple):
    language: str
    item: str
    reading: str
    gloss: str
    origin: Origin
    note: str = ""


def now() -> datetime:
    """In UTC, without a zone, as the database keeps times."""
    return datetime.now(UTC).replace(tzinfo=None)


def stamp(time: datetime) -> str:
    return f"{time.isoformat(timespec='seconds')}Z"


def add_cards(connection: sa.Connection, learner: int, new: Iterable[Card]) -> None:
    """An item has one card. To miss it again, or look it up again, is to have forgotten it."""
    time = now()
    for card in new:
        same = (cards.c[field] == getattr(card, field) for field in ("language", "item", "reading"))
        old = connection.execute(cards.select().where(cards.c.learner == learner, *same)).first()
        if old is None:
            first = {"learner": learner, "added": time, "due": time, "reviews": 0}
            connection.execute(cards.insert(), card._asdict() | first)
            continue
        change: dict[str, Any] = {"gloss": card.gloss or old.gloss, "note": card.note or old.note}
        if card.origin != "saved":
            memory = old.memory and _after(old.memory, "again", time)[0]
            change |= {"origin": card.origin, "memory": memory, "due": min(old.due, time)}
        connection.execute(cards.update().where(cards.c.id == old.id).values(change))


def rate(database: Database, learner: int | None, number: int, rating: Rating, reviews: int | None) -> str:
    """When the card is next due. If `reviews` is no longer its count, this rating was sent already."""
    theirs = cards.c.id == number, cards.c.learner == learner
    with database.write() as connection:
        card = connection.execute(cards.select().where(*theirs)).first()
        if card is None:
            raise _no_such_card()
        if reviews not in (None, card.reviews):
            return stamp(card.due)
        memory, due = _after(card.memory, rating, now())
        connection.execute(
            cards.update().where(*theirs).values(memory=memory, due=due, reviews=card.reviews + 1)
        )
    return stamp(due)


def intervals(memory: Any) -> dict[str, int]:
    """The seconds until a card would return, after each rating."""
    time = now()
    return {rating: round((_after(memory, rating, time)[1] - time).total_seconds()) for rating in RATINGS}


def remove_card(database: Database, learner: int | None, number: int) -> None:
    with database.write() as connection:
        if not connection.execute(
            cards.delete().where(cards.c.id == number, cards.c.learner == learner)
        ).rowcount:
            raise _no_such_card()


def _after(memory: Any, rating: Rating, time: datetime) -> tuple[Any, datetime]:
    import fsrs

    card = fsrs.Card.from_dict(memory) if memory else fsrs.Card(card_id=0)
    # Without fuzz, a card returns exactly when its button said that it would.
    scheduler = fsrs.Scheduler(enable_fuzzing=False)
    card, _ = scheduler.review_card(card, fsrs.Rating[rating.title()], time.replace(tzinfo=UTC))
    return card.to_dict(), card.due.replace(tzinfo=None)


def _no_such_card() -> NotFoundError:
    return NotFoundError("no-such-card", "That card is not in your review. Reload the list.")
