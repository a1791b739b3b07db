from functools import partial

from flask import render_template
from flask_openapi import APIBlueprint, Tag

from lexserver.api.bodies import accepts
from lexserver.api.caller import allow_storing, database, known_learner, learner, may_edit
from lexserver.api.metering import fetching, read_safely
from lexserver.api.models import Answer
from lexserver.api.uploads import Upload, uploaded
from lexserver.corpus.decisions import load_decisions
from lexserver.reader import library, models, reading
from lexserver.reader.coverage import COMFORTABLE, KNOWN
from lexserver.reader.highlight import highlight
from lexserver.reader.layout import KINDS
from lexserver.reader.personal import Reader
from lexserver.text.files import Text, read_text
from lexserver.words.models import WordEntry

MAX_UPLOAD_BYTES = 100 * 2**20
MAX_VISITORS_BYTES = 32 * 2**20

blueprint = APIBlueprint("reader", __name__, abp_tags=[Tag(name="reader")])


@blueprint.get("/read", doc_ui=False)
def page() -> str:
    most = MAX_UPLOAD_BYTES if may_edit() else MAX_VISITORS_BYTES
    return render_template(
        "read.html", kinds=KINDS, comfortable=COMFORTABLE, known=KNOWN, max_upload_bytes=most
    )


@blueprint.post("/api/highlight", responses={200: models.Highlights})
def highlight_text(body: models.HighlightRequest) -> Answer:
    """Find the chunks, words and grammar of an English or Japanese text

    `p_known` and `gloss` are for the caller. The text may have a million characters, and is not stored.
    """
    return highlight(body.text, body.language, load_decisions(database()), _reader())


@blueprint.get("/api/chunks/card", responses={200: models.Card})
def card(query: models.CardQuery) -> Answer:
    """A chunk's meaning, pattern and examples"""
    from lexserver.reader.cards import chunk_card

    return chunk_card(query.chunk, load_decisions(database()))


@blueprint.get("/api/reading/entry", responses={200: WordEntry})
def entry(query: models.EntryQuery) -> Answer:
    """The dictionary's entry for a Japanese word or expression that was found"""
    from lexserver.reader.japanese.cards import entry_card

    return entry_card(query.id, query.word, query.reading)


@blueprint.post("/api/reading", responses={200: models.Page})
def read_pasted(body: models.PastedText) -> Answer:
    """One page of a text, in paragraphs and ready to draw

    The text is not stored.
    """
    return reading.pasted_page(body.text, body.page, load_decisions(database()), _reader())


@blueprint.get("/api/books", responses={200: models.Shelf})
def shelf() -> Answer:
    """The learner's shelf"""
    return {"books": library.list_books(database(), known_learner())}


@blueprint.post("/api/books", responses={200: models.Book})
@accepts(MAX_UPLOAD_BYTES, from_visitors=MAX_VISITORS_BYTES)
def open_file(form: Upload) -> Answer:
    """Put a file on the shelf

    Text, HTML, EPUB, PDF, DOCX or subtitles.
    """
    name, content = uploaded(form)
    return _shelve(read_safely(partial(read_text, name, content, ruby=True)), name)


@blueprint.post("/api/books/fetch", responses={200: models.Book})
def open_address(body: models.WebAddress) -> Answer:
    """Put the text at a public web address on the shelf"""
    from lexserver.reader.fetch import fetch_text

    with fetching():
        found, source = read_safely(partial(fetch_text, body.url))
    return _shelve(found, source)


@blueprint.get("/api/books/<int:book>", responses={200: models.BookPage})
def read_book(path: models.BookPath, query: models.PageQuery) -> Answer:
    """One page of a book, in paragraphs and ready to draw"""
    book, number, text = library.open_page(database(), known_learner(), path.book, query.page)
    view = reading.page_view(text, load_decisions(database()), _reader())
    return {"book": book, "page": number, "pages": book["pages"], **view}


@blueprint.put("/api/books/<int:book>/place", responses={200: models.Book})
def keep_place(path: models.BookPath, body: models.Place) -> Answer:
    """Remember where the learner is in a book"""
    return library.keep_place(database(), known_learner(), path.book, body.page, body.paragraph)


@blueprint.delete("/api/books/<int:book>", responses={200: models.Book})
def remove_book(path: models.BookPath) -> Answer:
    """Take a book off the shelf"""
    return library.remove_book(database(), known_learner(), path.book)


def _shelve(found: Text, source: str) -> Answer:
    if len(found.text) <= library.MAX_BOOK_CHARACTERS:  # a longer one is refused, and takes no room
        allow_storing(len(f"{found.title}{found.text}".encode()))
    return library.add_book(database(), learner(), found, source)


def _reader() -> Reader:
    return Reader(database(), known_learner())
