"""Keep other web sites out. A page elsewhere can make a browser call a server on loopback."""

from urllib.parse import urlsplit

from flask import Response, request

from lexserver.api.caller import is_local, is_loopback
from lexserver.errors import ForbiddenError

_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; frame-ancestors 'none'"
# Swagger UI starts from an inline script.
_DOCS_POLICY = f"{_POLICY}; script-src 'self' 'unsafe-inline'; style-src 'self' 'unsafe-inline'"


def refuse_other_sites() -> None:
    # DNS rebinding: a stranger's host name that resolves to this machine.
    if is_local() and not is_loopback(urlsplit(f"//{request.host}").hostname or ""):
        raise ForbiddenError("wrong-host", "On this machine, open lexserver at localhost or 127.0.0.1.")
    writes = request.method not in ("GET", "HEAD", "OPTIONS")
    if writes and request.origin and request.origin.partition("://")[2] != request.host:
        raise ForbiddenError("wrong-origin", "Another site's page may not send this request.")


def add_security_headers(response: Response) -> Response:
    is_docs = request.blueprint in ("openapi", "swagger")
    response.headers["Content-Security-Policy"] = _DOCS_POLICY if is_docs else _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Referrer-Policy"] = "same-origin"
    return response
