"""Whether this server is hosted, under what name, and how far a proxy's word is taken."""

import os
import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

from lexserver.errors import UserError

PUBLIC_HOST = "LEXSERVER_PUBLIC_HOST"
TRUSTED_PROXIES = "LEXSERVER_TRUSTED_PROXIES"
RATE_FACTOR = "LEXSERVER_RATE_FACTOR"

Address = IPv4Address | IPv6Address

_PUBLIC = re.compile(r"(?:(https?)://)?([a-z0-9_][a-z0-9_.-]*|\[[0-9a-f:.]+\])(:\d{1,5})?/?")
_PORT = re.compile(r":\d+$")
_DEFAULT_PORT = re.compile(r":(80|443)$")


@dataclass(frozen=True)
class Site:
    host: str = ""  # with its port, if that is unusual; empty if the server is not hosted
    scheme: str = ""  # empty if either will do
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()
    rate_factor: float = 1

    @classmethod
    def from_environment(cls) -> "Site":
        host, scheme = _public_host(os.environ.get(PUBLIC_HOST, "").strip())
        try:
            proxies = tuple(map(ip_network, os.environ.get(TRUSTED_PROXIES, "").replace(",", " ").split()))
        except ValueError:
            raise _bad(TRUSTED_PROXIES, "addresses or networks, such as 10.0.0.5,10.1.0.0/16") from None
        factor = os.environ.get(RATE_FACTOR, "").strip() or "1"
        if not re.fullmatch(r"\d{1,9}(\.\d+)?", factor) or not float(factor):
            raise _bad(RATE_FACTOR, "a number above zero, such as 5")
        return cls(host, scheme, proxies, float(factor))

    def trusts(self, peer: str) -> bool:
        """Whether what connected may say for whom it speaks."""
        return is_loopback(peer) or self._lists(_address(peer))

    def client(self, peer: str, forwarded_for: str) -> str:
        """Who is calling. One subscriber has a whole IPv6 /64, so that is one client."""
        client = _address(peer)
        # Each proxy appends whoever called it. Left of the first stranger, it is only their claim.
        for hop in reversed(forwarded_for.split(",")) if self.trusts(peer) else ():
            if (earlier := _address(hop)) is None:
                break
            client = earlier
            if not self._lists(client):
                break
        if isinstance(client, IPv6Address):
            return str(IPv6Network((int(client), 64), strict=False))
        return str(client)

    def _lists(self, address: Address | None) -> bool:
        return address is not None and any(address in network for network in self.proxies)


def is_loopback(host: str) -> bool:
    address = _address(host)
    return address.is_loopback if address else host.lower() == "localhost"


def host_name(host: str) -> str:
    """Of a Host header: without the port."""
    return _PORT.sub("", host).lower()


def without_default_port(host: str) -> str:
    return _DEFAULT_PORT.sub("", host).lower()


def _address(text: str) -> Address | None:
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:  # some proxies add the client's port
        text = host_name(text).strip("[]")
    try:
        address = ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _public_host(setting: str) -> tuple[str, str]:
    if not setting:
        return "", ""
    if not (parts := _PUBLIC.fullmatch(setting.lower())):
        example = "the name that visitors type, with no path, such as lex.example.org (xn--… if not ASCII)"
        raise _bad(f"{PUBLIC_HOST} or --public-host", example)
    return without_default_port(parts[2] + (parts[3] or "")), parts[1] or ""


def _bad(variable: str, wanted: str) -> UserError:
    return UserError("bad-setting", f"Set {variable} to {wanted}.")
