"""Learners and shared models as the database holds them, with the recently used kept in memory."""

import secrets
import threading
from collections import OrderedDict
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import sqlalchemy as sa

from lexserver.learner.features import find_language
from lexserver.learner.model import TRAIT_NAMES, Answer, Learner, Shared
from lexserver.learner.tables import answers, profiles, shared_models

KEPT_LEARNERS = 64

_PROFILE = sa.select(*profiles.c["revision", "first_language"]).where(
    profiles.c.learner == sa.bindparam("who")
)
_REVISION = sa.select(shared_models.c.revision).where(shared_models.c.language == sa.bindparam("code"))
_REVISE = profiles.update().where(profiles.c.learner == sa.bindparam("who"))

_shared: dict[str, tuple[str, Shared]] = {}
_learners: OrderedDict[tuple[str, str], Learner] = OrderedDict()
_lock = threading.Lock()


@cache
def prior(code: str) -> Shared:
    language = find_language(code)
    return Shared(language, language.prior_weights())


def load_shared(connection: sa.Connection, code: str) -> Shared:
    shipped = prior(code)
    revision = connection.scalar(_REVISION, {"code": code})
    if revision is None:
        return shipped
    if code not in _shared or _shared[code][0] != revision:
        row = connection.execute(shared_models.select().where(shared_models.c.language == code)).one()
        _shared[code] = row.revision, _restored(shipped, row.fitted, row.last_answer)
    return _shared[code][1]


def _restored(shipped: Shared, fitted: dict[str, Any], last_answer: int) -> Shared:
    """A release that changes the features starts again from its own prior, until the next refit."""
    if fitted["names"] != _names(shipped):
        return shipped
    weights, variety = np.array(fitted["weights"]), np.array(fitted["variety"])
    return Shared(shipped.language, weights, fitted["offsets"], fitted["noisy"], last_answer, variety)


def save_shared(connection: sa.Connection, shared: Shared) -> None:
    fitted = {
        "names": _names(shared),
        "weights": shared.weights.tolist(),
        "variety": shared.variety.tolist(),
        "offsets": shared.offsets,
        "noisy": shared.noisy,
    }
    row = {"revision": secrets.token_hex(8), "last_answer": shared.last_answer, "fitted": fitted}
    connection.execute(shared_models.delete().where(shared_models.c.language == shared.language.code))
    connection.execute(shared_models.insert().values(language=shared.language.code, **row))


def _names(shared: Shared) -> list[str]:
    return [*shared.language.names, *TRAIT_NAMES]


def history(connection: sa.Connection, learner: int | None, code: str) -> list[Answer]:
    theirs = sa.select(*answers.c[Answer._fields]).where(
        answers.c.learner == learner, answers.c.language == code
    )
    return list(map(Answer._make, connection.execute(theirs.order_by(answers.c.id))))


def load_learner(connection: sa.Connection, learner: int | None, code: str) -> Learner:
    shared = load_shared(connection, code)
    profile = connection.execute(_PROFILE, {"who": learner}).first()
    if profile is None:
        return Learner(shared)
    state = _learners.get((profile.revision, code))
    if state is None or state.shared is not shared:
        state = Learner(shared, profile.first_language).after(history(connection, learner, code))
    _keep(profile.revision, state)
    return state


def append(connection: sa.Connection, learner: int, state: Learner, new: Sequence[Answer]) -> None:
    """Log answers, and apply them to `state`, which was loaded in the same transaction."""
    about = {"learner": learner, "language": state.shared.language.code}
    connection.execute(answers.insert(), [answer._asdict() | about for answer in new])
    _keep(revise(connection, learner), state.after(new))


def revise(connection: sa.Connection, learner: int) -> str:
    """Mark every copy of a learner as stale, in every process."""
    revision = secrets.token_hex(8)
    if old := connection.execute(_PROFILE, {"who": learner}).first():
        with _lock:
            for key in [key for key in _learners if key[0] == old.revision]:
                del _learners[key]
        connection.execute(_REVISE, {"who": learner, "revision": revision})
    else:
        connection.execute(profiles.insert(), {"learner": learner, "revision": revision})
    return revision


def _keep(revision: str, state: Learner) -> None:
    key = revision, state.shared.language.code
    with _lock:
        _learners[key] = state
        _learners.move_to_end(key)
        if len(_learners) > KEPT_LEARNERS:
            _learners.popitem(last=False)
