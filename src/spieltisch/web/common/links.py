"""Addresses to hand to other devices."""

from urllib.parse import urlsplit

from django.conf import settings
from django.urls import reverse

LOOPBACK = ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def reachable(origin: str) -> str:
    """The server's address as others can use it, given the one that this browser uses."""
    public: str = settings.PUBLIC_ADDRESS
    # Behind a proxy, the origin may be no more than the proxy's name for this server.
    return public if settings.GIVEN_ADDRESS or (public and is_local(origin)) else origin


def is_local(origin: str) -> bool:
    return urlsplit(origin).hostname in LOOPBACK


def link(origin: str, route: str, secret: str) -> str:
    return reachable(origin) + reverse(route, args=[secret])


def secret_link(address: str, secret: str, route: str = "sign_in") -> str:
    """A browser sends nothing after the # to any server, so no log or Referer can hold it."""
    return f"{address}{reverse(route)}#{secret}"
