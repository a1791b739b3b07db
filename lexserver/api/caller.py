"""Who is calling, what they may do, and the database that holds their data."""

import shutil
from contextlib import suppress

from flask import Response, after_this_request, current_app, g, request

from lexserver import paths
from lexserver.api import rates
from lexserver.api.peer import is_local, is_secure, site
from lexserver.errors import DiskFullError, ForbiddenError, UnauthorizedError
from lexserver.learner import identity
from lexserver.learner.accounts import Holder, find_holder
from lexserver.learner.allowances import TooOftenError
from lexserver.store import Database

COOKIE = "lexserver"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
LEAST_STORED_BYTES = 2**10  # what a write is counted as, with its rows and indexes
ANSWER_BYTES = 500  # and an answer, which is held in memory too
RESERVED_BYTES = 500 * 2**20  # of the disk, which visitors cannot fill


def database() -> Database:
    return current_app.extensions["database"]


def known_learner() -> int | None:
    """The caller, or None for a visitor who has stored nothing yet. Never writes."""
    return caller.learner if (caller := _caller()) else None


def may_edit() -> bool:
    """Whether the caller may change what everyone sees, and see what is private. They have no rate limits."""
    if "may_edit" not in g:
        g.may_edit = is_local() or bool((caller := _caller()) and caller.editor)
    return g.may_edit


def require_editor(action: str) -> None:
    if may_edit():
        return
    if site().host:
        raise ForbiddenError("editors-only", f"Only an editor can {action}. Sign in as one under My words.")
    raise ForbiddenError("local-only", f"You can {action} only on the machine that runs lexserver.")


def learner() -> int:
    """The caller, for a request that stores something. A new visitor is given a cookie."""
    caller = _caller()
    allow_storing(max(LEAST_STORED_BYTES, (request.content_length or 0) * request.is_json))
    if caller is None:
        number, token = new_learner()
        caller = g.caller = Holder(number, heard=may_edit(), editor=False)
        set_cookie(token)
    elif not (caller.heard or may_edit()):
        # Learners cost little to make, so only a few from each address count towards the shared models.
        with suppress(TooOftenError):
            rates.take(rates.VOICES)
            identity.hear(database(), caller.learner)
            g.caller = caller._replace(heard=True)
    return caller.learner


def new_learner() -> tuple[int, str]:
    if not may_edit():
        rates.take(rates.NEW_LEARNERS)
    return identity.create_learner(database(), heard=may_edit())


def allow_storing(size: int) -> None:
    """Count bytes against a visitor's share of the disk."""
    if not may_edit():
        if shutil.disk_usage(paths.home()).free < RESERVED_BYTES + size:
            raise DiskFullError
        rates.take(rates.STORED_BYTES, known_learner(), size)


def set_cookie(token: str | None) -> None:
    """Give the browser a token, or take its token away."""

    @after_this_request
    def remember(response: Response) -> Response:
        seconds = COOKIE_SECONDS if token else 0
        response.set_cookie(COOKIE, token or "", seconds, secure=is_secure(), httponly=True, samesite="Lax")
        return response


def _caller() -> Holder | None:
    if "caller" not in g:
        g.caller = _identify()
    return g.caller


def _identify() -> Holder | None:
    if request.authorization and request.authorization.type == "bearer":
        if holder := find_holder(database(), request.authorization.token or ""):
            return holder
        raise UnauthorizedError("unknown-token", "No learner has this token. POST /api/learners gives one.")
    # A cookie can outlive its database, and a person cannot be asked to mend one.
    if (token := request.cookies.get(COOKIE)) and (holder := find_holder(database(), token)):
        return holder
    return Holder(identity.LOCAL_LEARNER, heard=True, editor=True) if is_local() else None
