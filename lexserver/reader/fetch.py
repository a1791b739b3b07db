"""Texts from the web. The server reaches hosts that its visitors must not, so it takes only public ones."""

import re
import socket
import ssl
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from importlib.metadata import version
from ipaddress import ip_address, ip_network
from pathlib import PurePosixPath
from urllib.parse import unquote, urljoin

import certifi
from urllib3 import BaseHTTPResponse
from urllib3.connection import HTTPConnection
from urllib3.exceptions import HTTPError
from urllib3.util import Url, parse_url

from lexserver.errors import ForbiddenError, TooLargeError, UserError
from lexserver.text.files import Text, read_text

MAX_BYTES = 30 * 2**20
MAX_SECONDS = 20.0
MAX_REDIRECTS = 5

_PORTS = {"http": 80, "https": 443}
_SUFFIXES = {"text/html": ".html", "application/xhtml+xml": ".html", "text/plain": ".txt"}
_HAS_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d)", re.IGNORECASE)
_GLOBAL_UNICAST = ip_network("2000::/3")
# Some versions of Python call these global: protocol assignments, and tunnels that wrap an IPv4 address.
_NOT_HOSTS = [ip_network(block) for block in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16")]


def is_public(address: str) -> bool:
    ip = ip_address(address)
    if ip.version == 6 and ip not in _GLOBAL_UNICAST:
        return False
    is_host = ip.is_global and not ip.is_multicast and not any(ip in block for block in _NOT_HOSTS)
    return is_host and not _is_own(address)


def _is_own(address: str) -> bool:
    """A hosted server's address is public, but a call from itself would pass its firewall."""
    with suppress(OSError), socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET) as probe:
        probe.bind((address, 0))
        return True
    return False


def fetch_text(address: str) -> tuple[Text, str]:
    """The text at a web address, and the address at which it was found."""
    address = address.strip()
    deadline = time.monotonic() + MAX_SECONDS
    url = _parse(address if _HAS_SCHEME.match(address) else f"https://{address}")
    for _ in range(MAX_REDIRECTS + 1):
        with _reporting_failure(url, deadline), _get(url, deadline) as response:
            if target := response.get_redirect_location():
                url = _parse(urljoin(url.url, target))
                continue
            content = _body(url, response)
            _seconds_left(deadline)  # a body of no stated length seems whole when it is cut off
        return read_text(_file_name(url, response), content, ruby=True), url.url
    raise UserError(
        "fetch-failed", "The address redirects too often. Open it in a browser, and paste its text."
    )


def _parse(address: str) -> Url:
    with suppress(ValueError):
        url = parse_url(address)
        if url.scheme in _PORTS and url.host:
            return url._replace(auth=None, fragment=None)
    raise UserError("bad-address", "Give a web address that starts with http:// or https://.")


@contextmanager
def _reporting_failure(url: Url, deadline: float) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError, HTTPError, HTTPException) as error:
        if time.monotonic() >= deadline or isinstance(error, TimeoutError):
            advice = f"{url.host} took over {MAX_SECONDS:g} seconds. Try again, or paste the text."
            raise UserError("fetch-timeout", advice) from error
        cause = "has no valid certificate" if isinstance(error, ssl.SSLError) else "could not be reached"
        raise UserError(
            "fetch-failed", f"{url.host} {cause}. Check the address, or paste the text."
        ) from error


@contextmanager
def _get(url: Url, deadline: float) -> Iterator[BaseHTTPResponse]:
    host, port = str(url.host).strip("[]"), url.port or _PORTS[str(url.scheme)]
    connection = HTTPConnection(host, port, timeout=MAX_SECONDS)
    with _connect(host, port, deadline) as plain, _cut_off(plain, deadline), closing(connection):
        # Given a socket, the connection does not look the name up again, and so cannot be sent elsewhere.
        connection.sock = _secured(plain, host) if url.scheme == "https" else plain
        headers = {"Host": str(url.netloc), "User-Agent": f"lexserver/{version('lexserver')}"}
        connection.request("GET", url.request_uri, headers=headers, preload_content=False)
        with closing(connection.getresponse()) as response:
            yield response


def _connect(host: str, port: int, deadline: float) -> socket.socket:
    # A name look-up takes no timeout of its own.
    resolver = ThreadPoolExecutor(1)
    lookup = resolver.submit(socket.getaddrinfo, host, port, type=socket.SOCK_STREAM)
    resolver.shutdown(wait=False)
    addresses = [str(found[4][0]) for found in lookup.result(_seconds_left(deadline))]
    if not all(map(is_public, addresses)):
        advice = f"{host} is not on the public web. Save the page, and open it as a file."
        raise ForbiddenError("private-address", advice)
    for address in addresses[:-1]:
        with suppress(OSError):
            return socket.create_connection((address, port), _seconds_left(deadline) / len(addresses))
    return socket.create_connection((addresses[-1], port), _seconds_left(deadline))


def _secured(plain: socket.socket, host: str) -> ssl.SSLSocket:
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())  # Python on macOS comes with no certificates
    return context.wrap_socket(plain, server_hostname=host)


@contextmanager
def _cut_off(connected: socket.socket, deadline: float) -> Iterator[None]:
    """A socket's timeout starts again with every byte, so a server that drips could hold it for ever."""

    def cut() -> None:
        with suppress(OSError):
            handle.shutdown(socket.SHUT_RDWR)

    connected.settimeout(MAX_SECONDS)
    with connected.dup() as handle:
        timer = threading.Timer(_seconds_left(deadline), cut)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()


def _seconds_left(deadline: float) -> float:
    if (left := deadline - time.monotonic()) <= 0:
        raise TimeoutError
    return left


def _body(url: Url, response: BaseHTTPResponse) -> bytes:
    if response.status != 200:
        advice = "Check the address, or open it in a browser and paste its text."
        raise UserError("fetch-failed", f"{url.host} answered with error {response.status}. {advice}")
    content = bytearray()
    for block in response.stream(2**16):
        content += block
        if len(content) > MAX_BYTES:
            advice = f"The page is over {MAX_BYTES // 2**20} MB. Save it, and open it as a file."
            raise TooLargeError("too-large", advice)
    return bytes(content)


def _file_name(url: Url, response: BaseHTTPResponse) -> str:
    name = PurePosixPath(unquote(url.path or "")).name
    media_type = response.headers.get("Content-Type", "").partition(";")[0].strip().lower()
    if suffix := _SUFFIXES.get(media_type):
        return (PurePosixPath(name).stem or str(url.host)) + suffix
    return name or f"{url.host}.page"
