"""The words and chunks that a learner saved, each with the sentence in which they met it."""

from itertools import pairwise
from typing import Any

import sqlalchemy as sa

from lexserver.errors import ConflictError, NotFoundError, UserError
from lexserver.learner.identity import learner_column
from lexserver.store import Database, metadata
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import has_kanji
from lexserver.vocabulary.cards import Card, add_cards, cards

MOST_SAVED = 50_000

Saved = dict[str, Any]

saved_items = sa.Table(
    "saved_items",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    learner_column(nullable=False),
    sa.Column("language", sa.String(8), nullable=False),
    sa.Column("item", sa.Text, nullable=False),
    sa.Column("gloss", sa.Text, nullable=False),
    sa.Column("sentence", sa.Text, nullable=False),
    sa.Column("spans", sa.JSON, nullable=False),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("saved", sa.DateTime, nullable=False, server_default=sa.func.now()),
    sa.Column("reading", sa.Text, nullable=False, server_default=""),
    sa.UniqueConstraint("learner", "language", "item", "sentence"),
    sqlite_autoincrement=True,
)
_SHOWN = sa.select(*(column for column in saved_items.c if column.name != "learner"))


def save(database: Database, learner: int, item: Saved) -> Saved:
    """Saving an item again with the same sentence only updates it. It also comes up for review."""
    offsets = [0, *(offset for span in item["spans"] for offset in span), len(item["sentence"])]
    if any(later < earlier for earlier, later in pairwise(offsets)):
        raise UserError("bad-spans", "Give spans in order, in code points of the sentence, without overlaps.")
    item = item | {"reading": _reading(item)}
    theirs = saved_items.c.learner == learner
    same = (saved_items.c[field] == item[field] for field in ("language", "item", "sentence"))
    with database.write() as connection:
        number = connection.scalar(
            saved_items.update().where(theirs, *same).values(item).returning(saved_items.c.id)
        )
        if number is None:
            if connection.execute(sa.select(sa.func.count()).where(theirs)).scalar_one() >= MOST_SAVED:
                advice = f"You have saved {MOST_SAVED:,} items. Export them, and remove some."
                raise ConflictError("too-many-saved", advice)
            number = connection.scalar(
                saved_items.insert().values(learner=learner, **item).returning(saved_items.c.id)
            )
        card = Card(item["language"], item["item"], item["reading"], item["gloss"], "saved")
        add_cards(connection, learner, [card])
        _drop_unsaved_cards(connection, learner, item["item"])
        return _shown(connection.execute(_SHOWN.where(saved_items.c.id == number)).one())


def list_saved(database: Database, learner: int | None) -> list[Saved]:
    """The newest first."""
    query = _SHOWN.where(saved_items.c.learner == learner).order_by(saved_items.c.id.desc())
    with database.read() as connection:
        return list(map(_shown, connection.execute(query)))


def remove(database: Database, learner: int | None, number: int) -> Saved:
    delete = saved_items.delete().where(saved_items.c.id == number, saved_items.c.learner == learner)
    with database.write() as connection:
        row = connection.execute(delete.returning(*_SHOWN.selected_columns)).first()
        if row is None:
            raise NotFoundError("no-such-item", "That item is not among your saved words. Reload the list.")
        _drop_unsaved_cards(connection, learner, row.item)
    return _shown(row)


def _drop_unsaved_cards(connection: sa.Connection, learner: int | None, item: str) -> None:
    same = (saved_items.c[field] == cards.c[field] for field in ("learner", "language", "item", "reading"))
    about = cards.c.learner == learner, cards.c.item == item, cards.c.origin == "saved"
    connection.execute(cards.delete().where(*about, ~sa.exists().where(*same)))


def _reading(item: Saved) -> str:
    """Only kanji need one. The dictionary gives the likeliest, if the caller gives none."""
    if item["language"] != "ja" or not has_kanji(item["item"]):
        return ""
    if given := item.get("reading"):
        return given
    return next((kana for entry in jmdict.find(item["item"]) for kana in entry.readings_of(item["item"])), "")


def _shown(row: sa.Row[Any]) -> Saved:
    return row._asdict() | {"saved": f"{row.saved.isoformat()}Z"}
