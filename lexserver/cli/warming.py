"""Loading what a page will need while its visitor types. A server whose pages nobody opens stays small."""

import logging
import threading
from collections.abc import Callable, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from lexserver.store import Database

_PAGE_SECONDS = 0.3  # for the page's own files to be sent first


def _kanji(_: Database) -> None:
    from lexserver.kanji import search as kanji
    from lexserver.words.search import search

    search("たべました", 1)
    kanji.drawn([[(0, 0), (1, 0)]], kanji.View())


def _read(database: Database) -> None:
    from lexserver.reader.highlight import highlight
    from lexserver.reader.personal import Reader

    highlight("In the end she gave it up.", reader=Reader(database, None))


def _explore(_: Database) -> None:
    from lexserver.corpus.catalogue import open_corpus
    from lexserver.corpus.concordance import search
    from lexserver.explorer.chunks import Question, explore

    explore(open_corpus(), Question("fact"))
    search(open_corpus().index, "give _ up")


def _practice(database: Database) -> None:
    from lexserver.learner.knowledge import predict
    from lexserver.practice.syllabus import syllabus

    syllabus()
    predict(database, None, "ja", ["本"])


def _write(_: Database) -> None:
    from lexserver.grammar.hints import hints
    from lexserver.writing.assessment import assess

    assess("昨日は雨が降っていたので、家で本を読みました。")
    hints("本を読み", level=4)


REHEARSALS: dict[str, Callable[[Database], None]] = {
    "/kanji": _kanji,
    "/read": _read,
    "/explore": _explore,
    "/practice": _practice,
    "/write": _write,
}


def warming(app: WSGIApplication, database: Database) -> WSGIApplication:
    """The first visit to a page rehearses its job in the background. A rehearsal stores nothing."""
    waiting = dict(REHEARSALS)

    def rehearse(job: Callable[[Database], None]) -> None:
        try:
            job(database)
        except Exception:  # the real request will meet the same fault, and report it
            logging.debug("A rehearsal failed", exc_info=True)

    def answer(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        # An address with a query asks for its answer at once, and a rehearsal would only be in the way.
        if not environ.get("QUERY_STRING") and (job := waiting.pop(environ.get("PATH_INFO", ""), None)):
            timer = threading.Timer(_PAGE_SECONDS, rehearse, (job,))
            timer.daemon = True
            timer.start()
        return app(environ, start_response)

    return answer
