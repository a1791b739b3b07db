"""The other tools. They are given ready tokens and indexes: only the job itself is timed."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any

from benchmarks.everything.inputs import Query, Search
from benchmarks.everything.interfaces import Client, Timer, Way
from benchmarks.everything.meters import restart_clock, timed
from benchmarks.serving import running_server

LUTE_PYTHON = "BENCHMARK_LUTE_PYTHON"
_LUTE_PAGE_WORDS = 1500  # the most that it allows


def kanjidraw(strokes: list[list[list[float]]]) -> None:
    from kanjidraw import matches

    ends = ((*stroke[0], *stroke[-1]) for stroke in strokes)
    list(
        matches(
            [[min(255, max(0, at * 255 / 320)) for at in line] for line in ends], max_results=15, cutoff=0
        )
    )


def jamdict(query: Query) -> None:
    _jamdict().lookup(query.text.replace("?", "_"), lookup_chars=False, lookup_ne=False)


def jreadability(text: str) -> None:
    """It gives one number, from five counts."""
    from jreadability import compute_readability

    compute_readability(text, _tagger())


def gensim_phrases(folder: Path) -> None:
    """Adjacent pairs only."""
    from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases

    paragraphs = _paragraphs(folder)
    restart_clock()
    Phrases(paragraphs, connector_words=ENGLISH_CONNECTOR_WORDS).export_phrases()


def nltk_pairs(folder: Path) -> None:
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    words = [word for paragraph in _paragraphs(folder) for word in paragraph]
    restart_clock()
    finder = BigramCollocationFinder.from_words(words, window_size=5)
    finder.apply_freq_filter(5)
    finder.score_ngrams(BigramAssocMeasures.likelihood_ratio)


def nltk_concordance(search: Search) -> None:
    index = _concordance_index(search.folder)
    restart_clock()
    index.find_concordance(search.text)[:50]


@contextmanager
def _lute() -> Iterator[Timer]:
    if LUTE_PYTHON not in os.environ:
        raise RuntimeError("give --lute")
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "config.yml")
        config.write_text(f"ENV: prod\nDBNAME: lute.db\nDATAPATH: {folder}\n")
        lute = [os.environ[LUTE_PYTHON], "-m", "lute.main", "--local", "--config", str(config)]
        with running_server(command=lute) as server:
            yield partial(timed, _lute_pages, Client(server))


def _lute_pages(client: Client, text: str) -> None:
    """Sending a text's pages, marked up. Importing the text is not counted."""
    form = {
        "language_id": re.search(r'value="(\d+)">English', client.get("/book/new").data.decode())[1],
        "split_by": "paragraphs",
        "threshold_page_tokens": _LUTE_PAGE_WORDS,
        "title": f"Text {hash(text)}",
        "text": text,
    }
    made = client.send("POST", "/book/new", fields=form, encode_multipart=False)
    book = re.search(r"/read/(\d+)", made.headers["Location"])[1]
    pages = int(re.search(r'id="page_count" value="(\d+)"', client.get(f"/read/{book}").data.decode())[1])
    restart_clock()
    for number in range(1, pages + 1):
        assert b"textitem" in client.get(f"/read/start_reading/{book}/{number}").data


LUTE = Way("Lute", _lute, is_peer=True)


@cache
def _jamdict() -> Any:
    from jamdict import Jamdict

    return Jamdict()


@cache
def _tagger() -> Any:
    from fugashi import Tagger

    return Tagger()


@cache
def _concordance_index(folder: Path) -> Any:
    from nltk.text import ConcordanceIndex

    return ConcordanceIndex([word for paragraph in _paragraphs(folder) for word in paragraph])


def _paragraphs(folder: Path) -> list[list[str]]:
    lines = (line for file in sorted(folder.iterdir()) for line in file.read_text("utf-8").splitlines())
    return [list(map(sys.intern, re.findall(r"\w+(?:['’]\w+)?", line.lower()))) for line in lines if line]
