"""Keep other web sites out. A page elsewhere can make a browser call a server, even one on loopback."""

import base64
import hashlib
import re

from flask import Response, request

from lexserver.api.peer import is_secure, site
from lexserver.api.site import PUBLIC_HOST, host_name, is_loopback, without_default_port
from lexserver.errors import ForbiddenError

_POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'; "
    "frame-ancestors 'none'"
)
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def refuse_other_sites() -> None:
    # DNS rebinding: a stranger's host name that resolves to this machine.
    if not _is_our_host():
        advice = (
            f"Open lexserver at localhost or 127.0.0.1. To serve it under another name, set {PUBLIC_HOST}."
        )
        raise ForbiddenError("wrong-host", f"Open lexserver at {site().host}." if site().host else advice)
    if not (_is_our_origin() and _is_from_our_page_or_a_link()):
        raise ForbiddenError("wrong-origin", "Another site's page may not send this request.")


def add_security_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    is_docs = request.blueprint in ("openapi", "swagger") and response.mimetype == "text/html"
    response.headers["Content-Security-Policy"] = _POLICY + (_own_inline_code(response) if is_docs else "")
    if not (request.endpoint or "").endswith("static"):
        # A page that may not be stored at all is also lost to the Back button.
        is_page = response.mimetype == "text/html"
        response.headers["Cache-Control"] = "private, no-cache" if is_page else "no-store"
    return response


def _is_our_host() -> bool:
    name = host_name(request.host)
    if not site().host:
        return is_loopback(name)
    # A proxy, or a health check, may name the address that it connects to.
    return name == host_name(site().host) or (is_loopback(name) and is_loopback(request.remote_addr or ""))


def _is_our_origin() -> bool:
    if request.origin is None:
        return True
    scheme, _, host = request.origin.partition("://")
    ours = {without_default_port(request.host), site().host} - {""}
    return without_default_port(host) in ours and scheme == ("https" if is_secure() else "http")


def _is_from_our_page_or_a_link() -> bool:
    """An image or a script is asked for with no Origin, and its timing or its failure could tell a secret."""
    if request.headers.get("Sec-Fetch-Site", "none") in ("same-origin", "none"):
        return True
    return request.method in ("GET", "HEAD") and request.headers.get("Sec-Fetch-Mode") == "navigate"


def _own_inline_code(response: Response) -> str:
    """Swagger UI starts from inline code, in a page that holds nothing from the request."""
    policy = ""
    for tag in (b"script", b"style"):
        blocks = re.findall(rb"<%b>(.*?)</%b>" % (tag, tag), response.get_data(), re.DOTALL)
        digests = (base64.b64encode(hashlib.sha256(block).digest()).decode() for block in blocks)
        policy += f"; {tag.decode()}-src 'self'" + "".join(f" 'sha256-{digest}'" for digest in digests)
    return policy
