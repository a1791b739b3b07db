"""What is measured: each feature, its usual and its large input, and every way to get its answer."""

import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

import lexserver
from benchmarks.everything import calls, pages, peers
from benchmarks.everything.inputs import Inputs
from benchmarks.everything.interfaces import Way, api, command, page, peer, python, saved


class Feature(NamedTuple):
    title: str
    unit: str
    sizes: tuple[int, int]
    draw: Callable[[Inputs, int], Any]
    ways: list[Way]


_CORPUS_SIZES = (400_000, 4_000_000)
_LOOK_UP = python(calls.look_up)
_JAMDICT = peer("jamdict", peers.jamdict)
_BESIDE_JAMDICT = [_LOOK_UP, python(calls.look_up_exactly, "Python, `exact`"), _JAMDICT]
_HIGHLIGHT = [
    api(lambda client, text: client.post("/api/highlight", text=text)),
    page(pages.read),
    command(lambda text: ["highlight", saved(text)]),
    python(lexserver.highlight),
]

FEATURES = {
    "kanji": Feature("Kanji look-alikes", "results", (15, 150), Inputs.kanji, [
        api(lambda client, query: client.get("/api/kanji/similar", q=query.text, k=query.results)),
        page(pages.kanji),
        command(lambda query: ["kanji", query.text, "--count", query.results]),
        python(calls.similar_kanji),
    ]),
    "drawing": Feature("A drawn kanji", "points a stroke", (10, 100), Inputs.drawing, [
        api(lambda client, strokes: client.post("/api/kanji/drawing", strokes=strokes)),
        page(pages.drawing),
        peer("kanjidraw", peers.kanjidraw),
    ]),
    "words": Feature("A word, by its spelling", "results", (10, 100), Inputs.headword, [
        api(lambda client, query: client.get("/api/words", q=query.text, limit=query.results)),
        page(pages.words),
        command(lambda query: ["words", query.text, "--limit", query.results]),
        *_BESIDE_JAMDICT,
    ]),
    "readings": Feature("A word, by its reading", "results", (10, 100), Inputs.reading, _BESIDE_JAMDICT),
    "meanings": Feature("A word, by its English", "results", (10, 100), Inputs.meaning, _BESIDE_JAMDICT),
    "wildcards": Feature("A word, by wildcard", "results", (10, 100), Inputs.wildcard, [_LOOK_UP, _JAMDICT]),
    "prefixes": Feature("A word, begun", "results", (10, 100), Inputs.prefix, [_LOOK_UP]),
    "inflections": Feature("A word, inflected", "results", (10, 100), Inputs.inflected, [_LOOK_UP]),
    "misreadings": Feature("A word, misread", "results", (10, 100), Inputs.misreading, [_LOOK_UP]),
    "english": Feature("Highlighting English", "words", (2000, 20_000), Inputs.english, [
        *_HIGHLIGHT,
        peers.LUTE,
    ]),
    "japanese": Feature("Highlighting Japanese", "characters", (5000, 50_000), Inputs.japanese, _HIGHLIGHT),
    "files": Feature("Highlighting files of 200 words", "files", (100, 1000), Inputs.notes, [
        api(calls.post_files),
        command(lambda folder: ["highlight", "--json", folder]),
        python(calls.highlight_files),
    ]),
    "corpus": Feature("Adding a corpus", "words", _CORPUS_SIZES, Inputs.documents, [
        api(calls.add_corpus),
        page(pages.add_corpus),
        command(lambda folder: ["corpus", "add", secrets.token_hex(4), folder]),
        peer("NLTK, pairs within five words", peers.nltk_pairs),
        peer("gensim, adjacent pairs", peers.gensim_phrases),
    ]),
    "chunks": Feature("A word's chunks", "words in the corpus", _CORPUS_SIZES, Inputs.search, [
        api(lambda client, search: client.get("/api/chunks", word=search.text, corpus=search.corpus)),
        page(pages.chunks),
        command(lambda search: ["chunks", search.text, "--corpus", search.corpus]),
        python(calls.chunks),
    ]),
    "growing": Feature("Chunks grown live", "words in the corpus", _CORPUS_SIZES, Inputs.search, [
        api(lambda client, search: client.get(
            "/api/chunks", word=search.text, corpus=search.corpus, min_frequency=2
        )),
    ]),
    "concordance": Feature("A concordance", "words in the corpus", _CORPUS_SIZES, Inputs.search, [
        api(lambda client, search: client.get("/api/concordance", q=search.text, corpus=search.corpus)),
        page(pages.concordance),
        command(lambda search: ["concordance", search.text, "--corpus", search.corpus]),
        python(calls.concordance),
        peer("NLTK", peers.nltk_concordance),
    ]),
    "predictions": Feature("Predictions", "different words", (1000, 10_000), Inputs.vocabulary, [
        api(lambda client, words: client.post("/api/predictions", language="en", items=words)),
        python(lexserver.predict),
    ]),
    "answers": Feature("An answer, stored and applied", "answers before", (1000, 10_000), Inputs.vocabulary, [
        api(calls.answer),
    ]),
    "practice": Feature("A practice test", "questions", (10, 50), lambda _, questions: questions, [
        api(calls.sit_test),
        page(pages.practice),
    ]),
    "writing": Feature("Assessing a composition", "characters", (800, 8000), Inputs.japanese, [
        api(lambda client, text: client.post("/api/writing", text=text)),
        page(pages.writing),
        command(lambda text: ["assess", saved(text)]),
        python(lexserver.assess),
        python(calls.score, "Python, the score alone"),
        peer("jreadability", peers.jreadability),
    ]),
    "class": Feature("Grading a class", "compositions", (30, 300), Inputs.compositions, [
        api(lambda client, sheet: client.upload("/api/writing/class", "file", [sheet])),
        page(pages.grade_class),
        command(lambda sheet: ["assess", sheet]),
    ]),
}  # fmt: skip
