"""Who is calling, and the database that holds their data."""

from contextlib import suppress
from ipaddress import ip_address

from flask import Response, after_this_request, current_app, request

from lexserver.errors import ForbiddenError, UnauthorizedError
from lexserver.learner.accounts import signed_in
from lexserver.learner.identity import LOCAL_LEARNER, create_learner, find_learner
from lexserver.store import Database

COOKIE = "lexserver"
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers keep one
_PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Real-IP")


def database() -> Database:
    return current_app.extensions["database"]


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower() == "localhost"


def is_local() -> bool:
    """Whether the caller sits at this machine. A proxy here speaks for someone who does not."""
    proxied = any(header in request.headers for header in _PROXY_HEADERS)
    return is_loopback(request.remote_addr or "") and not proxied


def require_local(action: str) -> None:
    if not is_local():
        raise ForbiddenError("local-only", f"You can {action} only on the machine that runs lexserver.")


def known_learner() -> int | None:
    """The caller, or None for a visitor from elsewhere who has stored nothing yet. Never writes."""
    if request.authorization and request.authorization.type == "bearer":
        return find_learner(database(), request.authorization.token or "")
    if token := request.cookies.get(COOKIE):
        # A cookie can outlive its database, and a person cannot be asked to mend one.
        with suppress(UnauthorizedError):
            return signed_in(database(), token) or find_learner(database(), token)
    return LOCAL_LEARNER if is_local() else None


def learner() -> int:
    """The caller, for a request that stores something. A new visitor is given a cookie."""
    if (known := known_learner()) is not None:
        return known
    new, token = create_learner(database())
    set_cookie(token)
    return new


def set_cookie(token: str | None) -> None:
    """Give the browser a token, or take its token away."""

    @after_this_request
    def remember(response: Response) -> Response:
        seconds = COOKIE_SECONDS if token else 0
        response.set_cookie(
            COOKIE, token or "", seconds, secure=request.is_secure, httponly=True, samesite="Lax"
        )
        return response
