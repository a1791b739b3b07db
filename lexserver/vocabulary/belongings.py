"""Everything that is stored about a learner, to take away or to delete."""

import json
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

import sqlalchemy as sa

from lexserver.learner.accounts import account_name
from lexserver.learner.identity import LOCAL_LEARNER, learners
from lexserver.learner.knowledge import export_learner, forget_learner
from lexserver.store import Database
from lexserver.tables import delimited
from lexserver.vocabulary import dictionaries
from lexserver.vocabulary.saved import list_saved

# Other features own these tables, and features do not import one another.
_THEIRS = "SELECT * FROM {} WHERE learner = :learner"
_PAGES = sa.text("SELECT text FROM book_pages WHERE book = :book ORDER BY number")


def write_everything(database: Database, learner: int | None, file: IO[bytes]) -> None:
    """A zip of `learner.json`, with the text of each book and each imported dictionary beside it."""
    own = [one for one in dictionaries.available(database, learner) if one["owner"] == "you"]
    record = {
        "name": account_name(database, learner),
        "knowledge": export_learner(database, learner) if learner else {},
        "saved": list_saved(database, learner),
        "gloss_dictionary": dictionaries.chosen(database, learner)["title"],
        "dictionaries": own,
    }
    with database.read() as connection, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        books, walks = (_rows(connection, table, learner) for table in ("books", "kanji_edges"))
        record |= {"books": books, "kanji_walks": walks}
        archive.writestr("learner.json", json.dumps(record, ensure_ascii=False, indent=1, default=str))
        for book in books:
            archive.writestr(
                f"books/{book['id']}.txt", "".join(connection.scalars(_PAGES, {"book": book["id"]}))
            )
        for one in own:
            entries = dictionaries.entries.c
            rows = connection.execute(
                sa.select(*entries["term", "pos", "gloss"]).where(entries.dictionary == one["id"])
            )
            archive.writestr(
                f"dictionaries/{one['id']}.tsv", "".join(delimited(("word", "pos", "gloss"), rows, "\t"))
            )


def delete_everything(database: Database, learner: int) -> None:
    """Their rows in every table go with them. The machine's own learner starts afresh."""
    forget_learner(database, learner)
    with database.write() as connection:
        connection.execute(learners.delete().where(learners.c.id == learner))
        if learner == LOCAL_LEARNER:
            connection.execute(learners.insert().values(id=learner))
    # The database overwrites what is deleted, but its log still holds the old pages.
    with database.read() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _rows(connection: sa.Connection, table: str, learner: int | None) -> list[dict[str, Any]]:
    rows = connection.execute(sa.text(_THEIRS.format(table)), {"learner": learner}).mappings()
    return [{column: value for column, value in row.items() if column != "learner"} for row in rows]
