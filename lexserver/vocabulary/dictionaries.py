"""The dictionaries that glosses can come from, and each learner's choice among them."""

from collections.abc import Iterable, Sequence
from typing import Any

import sqlalchemy as sa

from lexserver.errors import ConflictError, NotFoundError
from lexserver.learner.identity import learner_column
from lexserver.store import Database, metadata

ENGLISH, JAPANESE = "en", "ja"
MOST_DICTIONARIES = 10

Dictionary = dict[str, Any]
Row = tuple[str, str, str]  # headword, Universal tag or nothing, gloss

_BUILT_IN = {
    code: {"id": code, "title": title, "language": code, "entries": None, "owner": "lexserver"}
    for code, title in ((ENGLISH, "English"), (JAPANESE, "日本語 (JMdict)"))
}

dictionaries = sa.Table(
    "dictionaries",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    learner_column(),  # none: everyone's
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("entries", sa.Integer, nullable=False),
    # A choice of a removed dictionary must not come to mean a newer one.
    sqlite_autoincrement=True,
)
entries = sa.Table(
    "dictionary_entries",
    metadata,
    sa.Column(
        "dictionary", sa.Integer, sa.ForeignKey("dictionaries.id", ondelete="CASCADE"), primary_key=True
    ),
    sa.Column("term", sa.Text, primary_key=True),
    sa.Column("pos", sa.Text, primary_key=True),
    sa.Column("gloss", sa.Text, nullable=False),
    sqlite_with_rowid=False,
)
choices = sa.Table(
    "dictionary_choices",
    metadata,
    learner_column(primary_key=True),
    sa.Column("dictionary", sa.Text, nullable=False),
)

_CHOICE = sa.select(choices.c.dictionary).where(choices.c.learner == sa.bindparam("asker"))
_VISIBLE = (
    dictionaries.select()
    .where(dictionaries.c.learner.is_(None) | (dictionaries.c.learner == sa.bindparam("asker")))
    .order_by(dictionaries.c.id)
)
_LOOK_UP = (
    sa.select(*entries.c["term", "pos", "gloss"])
    .where(entries.c.dictionary == sa.bindparam("number"), entries.c.term.in_(sa.bindparam("terms")))
    .order_by(entries.c.term, entries.c.pos)
)
_BATCH = 10_000  # a statement takes only so many values


def available(database: Database, learner: int | None) -> list[Dictionary]:
    with database.read() as connection:
        return list(_visible(connection, learner).values())


def chosen(database: Database, learner: int | None) -> Dictionary:
    with database.read() as connection:
        choice = connection.scalar(_CHOICE, {"asker": learner}) or ENGLISH
        return _BUILT_IN.get(choice) or _visible(connection, learner).get(choice, _BUILT_IN[ENGLISH])


def choose(database: Database, learner: int, dictionary: str) -> None:
    with database.write() as connection:
        _find(connection, learner, dictionary)
        connection.execute(choices.delete().where(choices.c.learner == learner))
        connection.execute(choices.insert().values(learner=learner, dictionary=dictionary))


def look_up(database: Database, dictionary: str, terms: list[str]) -> Iterable[Row]:
    with database.read() as connection:
        return [
            (term, pos, gloss)
            for start in range(0, len(terms), _BATCH)
            for term, pos, gloss in connection.execute(
                _LOOK_UP, {"number": int(dictionary), "terms": terms[start : start + _BATCH]}
            )
        ]


def add(database: Database, owner: int | None, title: str, language: str, rows: Sequence[Row]) -> str:
    """Store a dictionary for one learner, or with no owner for everyone, and give its id."""
    count = sa.select(sa.func.count()).select_from(dictionaries).where(dictionaries.c.learner == owner)
    insert = dictionaries.insert().values(learner=owner, title=title, language=language, entries=len(rows))
    with database.write() as connection:
        if connection.execute(count).scalar_one() >= MOST_DICTIONARIES:
            advice = f"There are {MOST_DICTIONARIES} imported dictionaries already. Remove one first."
            raise ConflictError("too-many-dictionaries", advice)
        number = connection.execute(insert.returning(dictionaries.c.id)).scalar_one()
        database.load(connection, entries, ((number, *row) for row in sorted(rows)))
    return str(number)


def remove(database: Database, learner: int | None, dictionary: str, *, may_remove_shared: bool) -> None:
    with database.write() as connection:
        owner = _find(connection, learner, dictionary)["owner"]
        if owner != "you" and not (owner == "everyone" and may_remove_shared):
            raise ConflictError("not-yours", "You can remove only a dictionary that you imported.")
        connection.execute(dictionaries.delete().where(dictionaries.c.id == int(dictionary)))


def _visible(connection: sa.Connection, learner: int | None) -> dict[str, Dictionary]:
    return _BUILT_IN | {
        str(row.id): {
            "id": str(row.id),
            "title": row.title,
            "language": row.language,
            "entries": row.entries,
            "owner": "everyone" if row.learner is None else "you",
        }
        for row in connection.execute(_VISIBLE, {"asker": learner})
    }


def _find(connection: sa.Connection, learner: int | None, dictionary: str) -> Dictionary:
    if found := _visible(connection, learner).get(dictionary):
        return found
    raise NotFoundError("no-such-dictionary", "There is no such dictionary. Choose one under My words.")
