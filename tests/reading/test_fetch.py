import gzip
import itertools
import socket
import time

import pytest

from lexserver.errors import UserError
from lexserver.reader import fetch

HTML = {"Content-Type": "text/html; charset=utf-8"}
PAGE = (200, HTML, "<title>Café</title><p>She gave it up.</p>".encode())


def failure(address):
    with pytest.raises(UserError) as caught:
        fetch.fetch_text(address)
    return caught.value.code


@pytest.mark.parametrize(
    "address",
    """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.1.1 100.64.0.1 192.0.0.8 224.0.0.1
    255.255.255.255 :: ::1 fe80::1%1 fd00::1 ff0e::1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1::""".split(),  # noqa: SIM905
)
def test_addresses_that_are_not_public(address):
    assert not fetch.is_public(address)


def test_addresses_that_are_public():
    assert all(map(fetch.is_public, ["93.184.215.14", "2a00:1450::1"]))


@pytest.mark.parametrize("host", ["http://127.0.0.1", "http://localhost", "http://2130706433", "localhost"])
def test_loopback_is_refused_before_any_request(site, host):
    assert failure(f"{host}:{site.server_port}/") == "private-address"
    assert site.requests == []


@pytest.mark.parametrize("address", ["", "file:///no/such/file", "javascript:void(0)", "http://", "http://["])
def test_only_web_addresses_are_taken(address):
    assert failure(address) == "bad-address"


def test_a_redirect_is_followed(public_site):
    public_site.answers = {"/old": (301, {"Location": "/new"}, b""), "/new": PAGE}
    assert fetch.fetch_text(f" {public_site.url}/old#top ") == (
        ("Café", "She gave it up."),
        f"{public_site.url}/new",
    )


def test_a_redirect_is_checked_like_the_first_address(site, monkeypatch):
    verdicts = iter([True, False])
    monkeypatch.setattr(fetch, "is_public", lambda address: next(verdicts))
    site.answers = {"/": (302, {"Location": f"{site.url}/private"}, b""), "/private": PAGE}
    assert failure(site.url) == "private-address"
    assert [path for _, path in site.requests] == ["/"]


def test_a_name_is_looked_up_once_and_that_address_is_used(public_site, monkeypatch):
    names, look_up = [], socket.getaddrinfo

    def to_the_site(host, *arguments, **options):
        names.append(host)
        return look_up("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", to_the_site)
    public_site.answers = {"/": PAGE}
    fetch.fetch_text(f"http://news.test:{public_site.server_port}/")
    assert names.count("news.test") == 1
    assert public_site.requests == [(f"news.test:{public_site.server_port}", "/")]


def test_failures_have_messages(public_site):
    public_site.answers = {
        "/loop": (302, {"Location": "/loop"}, b""),
        "/file": (302, {"Location": "file:///no/such/file"}, b""),
        "/noise": (None, {}, b"not HTTP"),
    }
    codes = [failure(public_site.url + path) for path in ("/loop", "/file", "/noise", "/missing")]
    assert codes == ["fetch-failed", "bad-address", "fetch-failed", "fetch-failed"]
    assert failure(public_site.url.replace("http", "https")) == "fetch-failed"


def test_size_is_limited_after_unpacking(public_site, monkeypatch):
    monkeypatch.setattr(fetch, "MAX_BYTES", 100_000)
    public_site.answers = {
        "/endless": (200, HTML, itertools.repeat(b"word " * 1000)),
        "/packed": (200, {"Content-Encoding": "gzip"}, gzip.compress(b"word " * 100_000)),
    }
    assert [failure(public_site.url + path) for path in public_site.answers] == ["too-large"] * 2


@pytest.mark.parametrize(
    "start", [b"HTTP/1.0 200 OK\r\nSlow: ", b"HTTP/1.0 200 OK\r\n\r\n"], ids=["head", "body"]
)
def test_a_server_that_drips_is_cut_off(public_site, monkeypatch, start):
    monkeypatch.setattr(fetch, "MAX_SECONDS", 0.3)
    drips = (time.sleep(0.05) or b"a" for _ in itertools.count())
    public_site.answers = {"/": (None, {}, itertools.chain([start], drips))}
    assert failure(public_site.url) == "fetch-timeout"
