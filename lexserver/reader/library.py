"""Each learner's shelf: the books and articles that they have opened, and their place in each."""

import hashlib
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from lexserver.errors import ConflictError, NotFoundError, TooLargeError
from lexserver.learner.identity import learner_column
from lexserver.reader.paging import split_pages
from lexserver.reader.reading import check_page
from lexserver.store import Database, metadata
from lexserver.text.files import Text

PAGE_CHARACTERS = 7000
MAX_BOOK_CHARACTERS = 20_000_000  # six times War and Peace
MAX_SHELF_PAGES = 100_000

Book = dict[str, Any]

books = sa.Table(
    "books",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    learner_column(nullable=False),
    sa.Column("digest", sa.String(64), nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("pages", sa.Integer, nullable=False),
    sa.Column("page", sa.Integer, nullable=False),
    sa.Column("paragraph", sa.Integer, nullable=False),
    sa.Column("opened", sa.DateTime, nullable=False),
    sa.UniqueConstraint("learner", "digest"),
    # A tab left open on a removed book must not come to show, or move the place in, a newer one.
    sqlite_autoincrement=True,
)
book_pages = sa.Table(
    "book_pages",
    metadata,
    sa.Column("book", sa.Integer, sa.ForeignKey("books.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("text", sa.Text, nullable=False),
)
_SHOWN = sa.select(*books.c["id", "title", "source", "pages", "page", "paragraph"])


def add_book(database: Database, learner: int, found: Text, source: str) -> Book:
    """Put a text on the shelf. One that is there already keeps its place."""
    if len(found.text) > MAX_BOOK_CHARACTERS:
        advice = f"The text is over {MAX_BOOK_CHARACTERS:,} characters. Split it into parts."
        raise TooLargeError("text-too-long", advice)
    digest = hashlib.sha256(found.text.encode()).hexdigest()
    pages = split_pages(found.text, PAGE_CHARACTERS)
    theirs = books.c.learner == learner
    with database.write() as connection:
        book = connection.scalar(sa.select(books.c.id).where(theirs, books.c.digest == digest))
        if book is None:
            shelved = connection.scalar(sa.select(sa.func.sum(books.c.pages)).where(theirs)) or 0
            if shelved + len(pages) > MAX_SHELF_PAGES:
                raise ConflictError("shelf-full", "Your shelf is full. Remove a book that you have finished.")
            insert = books.insert().values(
                learner=learner, digest=digest, title=found.title, source=source, pages=len(pages)
            )
            book = connection.scalar(insert.values(page=1, paragraph=0, opened=_now()).returning(books.c.id))
            rows = [{"book": book, "number": number, "text": text} for number, text in enumerate(pages, 1)]
            connection.execute(book_pages.insert(), rows)
        return _find(connection, learner, book)


def list_books(database: Database, learner: int | None) -> list[Book]:
    """The shelf, with the book that was read last first."""
    query = _SHOWN.where(books.c.learner == learner).order_by(books.c.opened.desc())
    with database.read() as connection:
        return list(map(dict, connection.execute(query).mappings()))


def open_page(
    database: Database, learner: int | None, book: int, number: int | None
) -> tuple[Book, int, str]:
    """The book, and the number and text of a page: by default, the one where the learner stopped."""
    with database.read() as connection:
        found = _find(connection, learner, book)
        number = found["page"] if number is None else number
        check_page(number, found["pages"])
        query = sa.select(book_pages.c.text).where(book_pages.c.book == book, book_pages.c.number == number)
        return found, number, connection.execute(query).scalar_one()


def keep_place(database: Database, learner: int | None, book: int, page: int, paragraph: int) -> Book:
    with database.write() as connection:
        check_page(page, _find(connection, learner, book)["pages"])
        update = books.update().values(page=page, paragraph=paragraph, opened=_now())
        connection.execute(update.where(books.c.id == book))
        return _find(connection, learner, book)


def remove_book(database: Database, learner: int | None, book: int) -> Book:
    with database.write() as connection:
        found = _find(connection, learner, book)
        connection.execute(books.delete().where(books.c.id == book))
        return found


def _find(connection: sa.Connection, learner: int | None, book: int | None) -> Book:
    row = connection.execute(_SHOWN.where(books.c.id == book, books.c.learner == learner)).mappings().first()
    if row is None:
        raise NotFoundError("no-such-book", "That book is not on your shelf. Open its file or address again.")
    return dict(row)


def _now() -> datetime:
    return datetime.now(UTC).replace(tzinfo=None)
