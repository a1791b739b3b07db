"""Who knows what. `learner` is an id, or None for a visitor who has stored nothing."""

import re
import time
import unicodedata
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from lexserver.errors import UserError
from lexserver.learner import placement, states, tables
from lexserver.learner.model import PASSED, TEST, Answer, Learner
from lexserver.store import Database

SOURCES = ("said", "placement", "click", "import")
PROGRESS_POINTS = 24

_log = tables.answers.c


def predict(
    database: Database,
    learner: int | None,
    language: str,
    items: Sequence[str],
    kinds: Mapping[str, str] | None = None,
) -> list[float]:
    """The chance that the learner knows each item. `kinds` may say which chunks are idioms and the like."""
    kinds = {_key(chunk): kind for chunk, kind in (kinds or {}).items()}
    return _state(database, learner, language).predict(list(map(_key, items)), kinds)


def record_answers(
    database: Database, learner: int, language: str, answers: Sequence[tuple[str, bool]], source: str = "said"
) -> None:
    if source not in SOURCES:
        raise ValueError(f"An answer's source is one of {SOURCES}.")
    now = time.time()
    new = [Answer(_key(item), knows, source, now) for item, knows in answers]
    if not all(answer.item for answer in new):
        raise UserError("empty-item", "An item is blank, so nothing was stored. Give a word or a phrase.")
    with database.write() as connection:
        state = states.load_learner(connection, learner, language)
        if new:
            states.append(connection, learner, state, new)


def record_reading(database: Database, learner: int, language: str, passed: Sequence[str]) -> None:
    """Items shown unglossed and left unclicked, on a page where something was clicked. Each counts once."""
    now, items = time.time(), dict.fromkeys(filter(None, map(_key, passed)))
    with database.write() as connection:
        state = states.load_learner(connection, learner, language)
        if new := [Answer(item, True, PASSED, now) for item in items if item not in state.latest]:
            states.append(connection, learner, state, new)


def record_test(
    connection: sa.Connection, learner: int, language: str, answers: Sequence[tuple[str, bool]]
) -> None:
    """Whether each choice among six was right. One that agrees with what the learner said adds nothing."""
    now, state = time.time(), states.load_learner(connection, learner, language)
    new = [Answer(_key(item), right, TEST, now) for item, right in answers]
    if new := [answer for answer in new if state.said(answer.item) != answer.knows]:
        states.append(connection, learner, state, new)


def withdraw_answer(database: Database, learner: int, language: str, item: str) -> None:
    """Undo the last answer about an item."""
    about = _log.learner == learner, _log.language == language, _log.item == _key(item), _log.source != PASSED
    with database.write() as connection:
        last = connection.scalar(sa.select(sa.func.max(_log.id)).where(*about))
        connection.execute(tables.answers.delete().where(_log.id == last))
        states.revise(connection, learner)


def answered(database: Database, learner: int | None, language: str) -> list[dict[str, Any]]:
    """The learner's latest word on each item, oldest first."""
    latest = sorted(_state(database, learner, language).latest.values(), key=lambda answer: answer.time)
    return [
        {"item": item, "knows": knows, "time": _iso(when)}
        for item, knows, source, when in latest
        if source != PASSED
    ]


def next_placement_item(
    database: Database, learner: int | None, language: str, *, again: bool = False
) -> dict[str, Any]:
    """The next word to ask about, the same until it is answered. After a check, None unless `again`."""
    state, done = _state(database, learner, language), _placement_answers(database, learner, language)
    checks, asked = divmod(done, placement.LENGTH)
    if checks and not asked and not again:
        return {"item": None, "number": placement.LENGTH, "total": placement.LENGTH}
    item = placement.choose(state, seed=(learner or 0, done))
    return {"item": item, "number": asked + 1, "total": placement.LENGTH}


def is_placed(database: Database, learner: int | None, language: str) -> bool:
    return _placement_answers(database, learner, language) >= placement.LENGTH


def vocabulary_size(database: Database, learner: int | None, language: str) -> dict[str, Any]:
    state = _state(database, learner, language)
    return placement.size(state) | {"answers": sum(one.source != PASSED for one in state.latest.values())}


def progress(database: Database, learner: int | None, language: str) -> list[dict[str, Any]]:
    """The vocabulary size at the end of the days with answers, thinned to a chart's worth."""
    with database.read() as connection:
        now = states.load_learner(connection, learner, language)
        log = states.history(connection, learner, language)
    ends = sorted({_iso(answer.time)[:10]: end for end, answer in enumerate(log, 1)}.items())
    state, start, points = Learner(now.shared, now.first_language), 0, []
    for date, end in ends[:: -(len(ends) // PROGRESS_POINTS + 1)][::-1]:
        state, start = state.after(log[start:end]), end
        points.append({"date": date, **placement.size(state)})
    return points


def noisy_items(database: Database, language: str) -> list[dict[str, Any]]:
    """Items whose answers follow ability least, worst first, as of the last refit."""
    with database.read() as connection:
        noisy = states.load_shared(connection, language).noisy
    return [{"item": item, "misfit": noisy[item]} for item in sorted(noisy, key=lambda item: -noisy[item])]


def first_language(database: Database, learner: int | None) -> str | None:
    profiles = tables.profiles.c
    with database.read() as connection:
        return connection.scalar(sa.select(profiles.first_language).where(profiles.learner == learner))


def set_first_language(database: Database, learner: int, code: str | None) -> None:
    if code and not re.fullmatch("[a-z]{2,3}", code):
        raise UserError("unknown-language", "Give a language's two- or three-letter code, such as ja or es.")
    with database.write() as connection:
        states.revise(connection, learner)
        theirs = tables.profiles.update().where(tables.profiles.c.learner == learner)
        connection.execute(theirs.values(first_language=code or None))


def export_learner(database: Database, learner: int) -> dict[str, Any]:
    theirs = sa.select(*_log["language", *Answer._fields]).where(_log.learner == learner).order_by(_log.id)
    with database.read() as connection:
        log = [row._asdict() | {"time": _iso(row.time)} for row in connection.execute(theirs)]
    return {"first_language": first_language(database, learner), "answers": log}


def forget_learner(database: Database, learner: int) -> None:
    with database.write() as connection:
        states.revise(connection, learner)
        for table in (tables.answers, tables.profiles):
            connection.execute(table.delete().where(table.c.learner == learner))


def _state(database: Database, learner: int | None, language: str) -> Learner:
    with database.read() as connection:
        return states.load_learner(connection, learner, language)


def _placement_answers(database: Database, learner: int | None, language: str) -> int:
    about = _log.learner == learner, _log.language == language, _log.source == "placement"
    with database.read() as connection:
        return connection.execute(sa.select(sa.func.count(_log.item.distinct())).where(*about)).scalar_one()


def _key(item: str) -> str:
    """Case, width, spacing and the style of an apostrophe do not make another item."""
    return " ".join(unicodedata.normalize("NFKC", item).lower().replace("’", "'").split())


def _iso(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat()
