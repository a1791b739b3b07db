"""Everything that is stored about a learner, to take away or to delete."""

import json
import re
from collections.abc import Iterator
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

_GIVEN_OTHERWISE = ("answers", "profiles", "saved_items", "dictionaries", "dictionary_choices")
_CREDENTIALS = ("accounts", "sign_ins")
_SECRET = re.compile("^secret_|^salt$|_hash$")  # a column named so never leaves the database
_TITLES = {"kanji_edges": "kanji_walks"}
# The reader owns this table, and is a layer above.
_PAGES = sa.text("SELECT text FROM book_pages WHERE book = :book ORDER BY number")


def write_everything(database: Database, learner: int | None, file: IO[bytes]) -> None:
    """A zip of `learner.json`, with the text of each book and each imported dictionary beside it."""
    own = [one for one in dictionaries.available(database, learner) if one["owner"] == "you"]
    record: dict[str, Any] = {
        "name": account_name(database, learner),
        "knowledge": export_learner(database, learner) if learner else {},
        "saved": list_saved(database, learner),
        "gloss_dictionary": dictionaries.chosen(database, learner)["title"],
        "dictionaries": own,
    }
    with database.read() as connection, ZipFile(file, "w", ZIP_DEFLATED) as archive:
        record.update(_their_tables(connection, learner))
        archive.writestr("learner.json", json.dumps(record, ensure_ascii=False, indent=1, default=str))
        for book in record["books"]:
            archive.writestr(
                f"books/{book['id']}.txt", "".join(connection.scalars(_PAGES, {"book": book["id"]}))
            )
        for one in own:
            entries = dictionaries.entries.c
            rows = connection.execute(
                sa.select(*entries["term", "pos", "gloss"]).where(entries.dictionary == int(one["id"]))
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
    database.scrub()


def _their_tables(
    connection: sa.Connection, learner: int | None
) -> Iterator[tuple[str, list[dict[str, Any]]]]:
    """The database itself says which tables there are, so no feature's can be forgotten."""
    found = sa.MetaData()
    found.reflect(connection)
    for name, table in sorted(found.tables.items()):
        if "learner" in table.c and name not in _GIVEN_OTHERWISE + _CREDENTIALS:
            shown = (
                column for column in table.c if column.name != "learner" and not _SECRET.search(column.name)
            )
            query = sa.select(*shown).where(table.c.learner == learner).order_by(*table.primary_key)
            rows = connection.execute(query) if learner else ()  # None would find rows that nobody owns
            yield _TITLES.get(name, name), [row._asdict() for row in rows]
