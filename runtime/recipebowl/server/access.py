"""Who may use the HTTP API. A page in the user's own browser must not be able to read it."""

import ipaddress
import socket
from dataclasses import dataclass, field
from hmac import compare_digest
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException

from recipebowl import InputError

TOKEN_VARIABLE = "RECIPEBOWL_TOKEN"
_SHORTEST_TOKEN = 16


@dataclass(frozen=True)
class Access:
    """The address that is listened on, and what a request must show."""

    host: str
    hosts: tuple[str, ...] = ()
    """Further names that the server may be reached by."""
    origins: tuple[str, ...] = ()
    token: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        fix = f"Set {TOKEN_VARIABLE} to a secret of at least {_SHORTEST_TOKEN} ASCII characters."
        if not (self.token or _is_loopback(self.host)):
            raise InputError(f"Other machines can reach {self.host!r}, so it needs a token. {fix}")
        if self.token and (len(self.token) < _SHORTEST_TOKEN or not self.token.isascii()):
            raise InputError(f"The token cannot be used. {fix}")
        for origin in self.origins:
            scheme, _, site = origin.partition("://")
            if not (scheme and site) or "/" in site or "*" in origin:
                raise InputError(f"{origin!r} is no origin. Write it as http://localhost:5173.")

    def check_sender(self, headers: Headers) -> None:
        """Refuse a request from another site's page, or under a name that was pointed at us."""
        host, origin = headers.get("host", ""), headers.get("origin")
        if not self._answers_to(_without_port(host)):
            raise HTTPException(403, f"The Host {host!r} is not allowed. See --allow-host.")
        if origin is not None and origin not in (f"http://{host}", *self.origins):
            raise HTTPException(403, f"The Origin {origin!r} is not allowed. See --allow-origin.")

    def check_token(self, headers: Headers) -> None:
        """Refuse a request without the token, if there is one."""
        scheme, _, given = headers.get("authorization", "").partition(" ")
        right = scheme.lower() == "bearer" and compare_digest(given.encode(), self.token.encode())
        if self.token and not right:
            message = "Send the server's token, as the header 'Authorization: Bearer TOKEN'."
            raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})

    def _answers_to(self, name: str) -> bool:
        if _is_loopback(name) or (name and name in (self.host, *self.hosts)):
            return True
        return not _is_loopback(self.host) and (
            _address(name) is not None or name == socket.gethostname().lower()
        )


def _without_port(host: str) -> str:
    try:
        return "" if "@" in host else urlsplit(f"//{host}").hostname or ""
    except ValueError:
        return ""


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    return name == "localhost" or bool((address := _address(name)) and address.is_loopback)
