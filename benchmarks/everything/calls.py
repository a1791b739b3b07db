"""What a program does, where that is more than one request, or must be sent to another process."""

import secrets
import time
from pathlib import Path

import lexserver
from benchmarks.everything.inputs import Query, Search
from benchmarks.everything.interfaces import Client
from benchmarks.everything.meters import restart_clock


def similar_kanji(query: Query) -> None:
    lexserver.similar_kanji(*query)


def look_up(query: Query) -> None:
    lexserver.look_up(*query)


def look_up_exactly(query: Query) -> None:
    """All that jamdict does. By default a look-up also completes a word, undoes inflections and guesses."""
    lexserver.look_up(*query, exact=True)


def score(text: str) -> None:
    """The number that jreadability is set against, without the grammar's explanations or the advice."""
    from lexserver.writing.assessment import estimate
    from lexserver.writing.composition import analyse

    estimate(analyse(text))


def chunks(search: Search) -> None:
    lexserver.chunks(search.text, corpus=search.corpus)


def concordance(search: Search) -> None:
    lexserver.concordance(search.text, search.corpus)


def highlight_files(folder: Path) -> None:
    for file in folder.iterdir():
        lexserver.highlight(lexserver.read_file(file))


def post_files(client: Client, folder: Path) -> None:
    for file in folder.iterdir():
        client.post("/api/highlight", text=file.read_text("utf-8"))


def add_corpus(client: Client, folder: Path) -> None:
    job = client.upload("/api/corpora", "files", sorted(folder.iterdir()), name=secrets.token_hex(4)).json()
    while job["state"] == "running":
        time.sleep(0.05)
        job = client.get(f"/api/uploads/{job['id']}").json()
    assert job["state"] == "done", job


def answer(client: Client, words: list[str]) -> None:
    """One more answer from a learner who has given many, stored and applied."""
    client.headers["Authorization"] = f"Bearer {client.post('/api/learners').json()['token']}"
    record_answers(client, words[:-5])
    for word in words[-5:]:  # the last is timed, when the server has tidied up after the import
        restart_clock()
        record_answers(client, [word])
        client.post("/api/predictions", language="en", items=[word])


def record_answers(client: Client, words: list[str]) -> None:
    answers = [{"item": word, "knows": len(word) < 9} for word in words]
    client.post("/api/answers", language="en", answers=answers)


def sit_test(client: Client, questions: int) -> None:
    """Made and marked, for a learner who keeps erring."""
    test = client.post("/api/tests", level="N3", length=questions).json()
    client.post(f"/api/tests/{test['id']}/answers", choices=[0] * questions)
