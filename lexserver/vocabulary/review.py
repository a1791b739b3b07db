"""A learner's cards as they are shown: those that are due, all of them, and those for export."""

from typing import Any

import sqlalchemy as sa

from lexserver.store import Database
from lexserver.vocabulary.cards import cards, intervals, now, stamp
from lexserver.vocabulary.saved import Saved, list_saved, saved_items

Json = dict[str, Any]

_SOURCES = {"mistake": "A mistake in a test", "kanji": "A kanji looked up"}


def due_cards(database: Database, learner: int | None, limit: int) -> Json:
    """Cards under way come before new ones, so that a long backlog does not make them late."""
    theirs, is_due = cards.c.learner == learner, cards.c.due <= now()
    counts = sa.select(
        sa.func.count(), sa.func.count().filter(is_due), sa.func.min(cards.c.due).filter(~is_due)
    )
    queue = cards.select().where(theirs, is_due).order_by(cards.c.reviews == 0, cards.c.due, cards.c.id)
    with database.read() as connection:
        total, due, later = connection.execute(counts.where(theirs)).one()
        shown = [
            _shown(card) | _context(connection, card) | {"intervals": intervals(card.memory)}
            for card in connection.execute(queue.limit(limit)).all()
        ]
    return {"total": total, "due": due, "next_due": later and stamp(later), "cards": shown}


def list_cards(database: Database, learner: int | None) -> list[Json]:
    """The soonest due first."""
    query = cards.select().where(cards.c.learner == learner).order_by(cards.c.due, cards.c.id)
    with database.read() as connection:
        return list(map(_shown, connection.execute(query)))


def for_export(database: Database, learner: int | None) -> list[Saved]:
    """Saved items, then mistakes and kanji in the same shape."""
    saved = list_saved(database, learner)
    covered = {(item["language"], item["item"], item["reading"]) for item in saved}
    return saved + [
        card | {"sentence": "", "spans": [], "source": _SOURCES[card["origin"]], "saved": card["added"]}
        for card in sorted(list_cards(database, learner), key=lambda card: -card["id"])
        if card["origin"] in _SOURCES and (card["language"], card["item"], card["reading"]) not in covered
    ]


def _shown(card: sa.Row[Any]) -> Json:
    fields = {name: value for name, value in card._asdict().items() if name not in ("learner", "memory")}
    return fields | {"added": stamp(card.added), "due": stamp(card.due)}


def _context(connection: sa.Connection, card: sa.Row[Any]) -> Json:
    """An item that was saved in several sentences shows them by turns."""
    same = (
        saved_items.c[field] == getattr(card, field) for field in ("learner", "language", "item", "reading")
    )
    query = sa.select(*saved_items.c["sentence", "spans", "source", "gloss"]).where(*same)
    uses = connection.execute(query.order_by(saved_items.c.id.desc())).all()
    if not uses:
        return {"sentence": "", "spans": [], "source": ""}
    use = uses[card.reviews % len(uses)]
    return use._asdict() | {"gloss": use.gloss or card.gloss}
