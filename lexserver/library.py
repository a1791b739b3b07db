"""What `import lexserver` offers. Each function answers as its API call does, for this machine's learner."""

import json
import os
import sys
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lexserver import paths
from lexserver.errors import UserError
from lexserver.garbage import uncollected

if TYPE_CHECKING:
    from subprocess import CompletedProcess

    from lexserver.cache import Artefact
    from lexserver.corpus.catalogue import Corpus
    from lexserver.corpus.concordance import Order
    from lexserver.explorer.chunks import PartOfSpeech
    from lexserver.store import Database

Answer = dict[str, Any]


def similar_kanji(query: str, count: int = 15) -> Answer:
    """The kanji that look like a kanji, or like several: 働, or "like 待 with 言"."""
    from lexserver.kanji import artefacts, search
    from lexserver.learner.identity import LOCAL_LEARNER

    _require(artefacts.ALL)
    return search.similar(_database(), LOCAL_LEARNER, query, search.View(count))


def look_up(query: str, limit: int = 10, *, exact: bool = False) -> Answer:
    """Japanese words, by spelling, reading or English. Unless `exact`, also by romaji or a wrong guess."""
    from lexserver.words import artefacts, search

    _require(artefacts.ALL)
    return search.search(query, limit, exact=exact)


@uncollected()
def highlight(text: str) -> Answer:
    """The chunks and words of an English or Japanese text of any length."""
    from lexserver.corpus.decisions import load_decisions
    from lexserver.learner.identity import LOCAL_LEARNER
    from lexserver.reader import artefacts
    from lexserver.reader.personal import Reader
    from lexserver.reader.reading import highlight_whole

    _require(artefacts.ALL)
    return highlight_whole(text, load_decisions(_database()), Reader(_database(), LOCAL_LEARNER))


def read_file(path: str | os.PathLike[str]) -> str:
    """The text of a plain, HTML, EPUB, PDF, DOCX or subtitle file."""
    from lexserver.text.files import read_text
    from lexserver.text.files.text import reporting_unreadable

    with reporting_unreadable():
        content = Path(path).read_bytes()
    return read_text(Path(path).name, content).text


def predict(items: Sequence[str], language: str = "en") -> list[float]:
    """How likely the learner is to know each word or chunk."""
    from lexserver.learner import artefacts, knowledge
    from lexserver.learner.identity import LOCAL_LEARNER

    _require(artefacts.ALL)
    return knowledge.predict(_database(), LOCAL_LEARNER, language, items)


def chunks(
    word: str, pos: "PartOfSpeech | None" = None, corpus: str = "reference", limit: int = 100
) -> Answer:
    """The chunks of a word or phrase, best first."""
    from lexserver.corpus.decisions import load_decisions
    from lexserver.explorer.chunks import Question, explore

    return explore(_corpus(corpus), Question(word, pos, limit=limit), load_decisions(_database()))


def concordance(query: str, corpus: str = "reference", sort: "Order" = "position", limit: int = 50) -> Answer:
    """A word, a phrase or a CQL query in context."""
    from lexserver.corpus.concordance import lines, search

    index = _corpus(corpus).index
    matches = search(index, query)
    page = [line._asdict() for line in lines(index, matches, sort, 0, limit)]
    return {"total": len(matches.starts), "lines": page}


def add_corpus(name: str, *locations: str | os.PathLike[str]) -> Answer:
    """Index and mine files, folders, archives or `nltk:NAME`. Gives the sizes, and the unreadable files."""
    if not locations:
        raise UserError("no-files", "Give the files or the folder to add.")
    done = _command("corpus", "add", "--json", "--", name, *locations, capture_output=True)
    if not done.stdout:
        raise UserError("add-failed", done.stderr.decode(errors="replace").strip().rpartition("\n")[2])
    if "error" in (answer := json.loads(done.stdout)):
        raise UserError(**answer["error"])
    return answer


def list_corpora() -> list[Answer]:
    """Each corpus's name, language and sizes, and whether it is `ready` or must first be indexed again."""
    from lexserver.corpus import artefacts, catalogue

    _require(artefacts.ALL)
    return catalogue.list_corpora()


def remove_corpus(name: str) -> None:
    """Remove a corpus. Its source files are left alone."""
    from lexserver.corpus import catalogue

    catalogue.remove_corpus(name)


@uncollected()
def assess(text: str) -> Answer:
    """The level of a Japanese composition's language, with its grammar and the evidence."""
    from lexserver.writing import artefacts, assessment

    _require(artefacts.ALL)
    return assessment.assess(text)


def _corpus(name: str) -> "Corpus":
    from lexserver.corpus.catalogue import open_corpus

    _require_corpus(paths.home(), name)
    return open_corpus(name)


@cache
def _require_corpus(home: Path, name: str) -> None:
    from lexserver.corpus import artefacts, catalogue
    from lexserver.text.artefacts import ALL

    _require((*ALL, *artefacts.ALL))
    if name not in catalogue.BUILT_IN and name in catalogue.stale_corpora():
        _build()


@cache
def _require(artefacts: "Iterable[Artefact]") -> None:
    from lexserver.cache import with_needs

    if not all(artefact.built for artefact in with_needs(artefacts)):
        _build()


def _build() -> None:
    from subprocess import DEVNULL

    if _command("build", stdout=DEVNULL).returncode:
        raise UserError("build-failed", "The indexes could not be built. Run `lexserver build` to see why.")


def _command(*words: str | os.PathLike[str], **options: Any) -> "CompletedProcess[bytes]":
    """Worker processes started from here would each run the caller's script again."""
    import subprocess

    return subprocess.run([sys.executable, "-m", "lexserver", *words], **options)


def _database() -> "Database":
    return _opened(paths.home(), os.getpid())


@cache
def _opened(home: Path, process: int) -> "Database":
    """A forked process must not share its parent's connections."""
    from lexserver.store import open_database

    return open_database()
