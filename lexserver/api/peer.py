"""Where a request comes from: this machine, or a visitor, perhaps through a proxy."""

from urllib.parse import urlsplit

from flask import current_app, request

from lexserver.api.site import Site, host_name, is_loopback

_PROXY_HEADERS = tuple(
    "HTTP_" + name
    for name in ("FORWARDED", "VIA", "X_REAL_IP", "X_FORWARDED_FOR", "X_FORWARDED_HOST", "X_FORWARDED_PROTO")
)


def site() -> Site:
    return current_app.extensions["site"]


def is_local() -> bool:
    """Whether the caller sits at this machine. On a hosted server, nobody does."""
    return not site().host and is_loopback(request.remote_addr or "") and not _is_proxied()


def is_secure() -> bool:
    """Whether the browser came by TLS. A false claim of it would harm only the one who makes it."""
    forwarded = request.headers.get("X-Forwarded-Proto", "").partition(",")[0].strip().lower()
    return request.is_secure or "https" in (
        site().scheme,
        forwarded,
        (request.origin or "").partition(":")[0],
    )


def client_address() -> str:
    return site().client(request.remote_addr or "", request.headers.get("X-Forwarded-For", ""))


def _is_proxied() -> bool:
    if any(header in request.environ for header in _PROXY_HEADERS):
        return True
    # Left to itself nginx adds no header, but it speaks HTTP/1.0, as no browser does.
    if request.environ.get("SERVER_PROTOCOL") == "HTTP/1.0":
        return True
    # A browser that takes another name for this server's own has reached it through something.
    if request.referrer and request.headers.get("Sec-Fetch-Site") == "same-origin":
        try:
            return not is_loopback(host_name(urlsplit(request.referrer).netloc))
        except ValueError:
            return True
    return False
