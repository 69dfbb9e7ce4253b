"""Pieces of a page that are drawn only when somebody lacks them."""

from collections.abc import Callable
from hashlib import blake2b
from threading import Lock

import msgspec
from cachetools import FIFOCache
from markupsafe import Markup

from spieltisch.core import language

KEPT_CHARACTERS = 8_000_000
_kept: FIFOCache[str, str] = FIFOCache(KEPT_CHARACTERS, len)
_lock = Lock()


class Part:
    """`draw(*inputs)`, put off. The inputs are plain data, structs, safe HTML or other parts.

    Equal inputs must give equal HTML, so their digest tells whether a page has it already, and
    pages that show the same share one drawing. A match is no plain data, so it cannot get in.
    """

    __slots__ = ("_draw", "_inputs", "digest")

    def __init__(self, draw: Callable[..., str], *inputs: object) -> None:
        self._draw, self._inputs = draw, inputs
        self.digest = digest([draw.__module__, draw.__qualname__, language.current(), inputs])

    def __html__(self) -> str:
        try:
            return _kept[self.digest]
        except KeyError:
            html = self.draw()
        if len(html) <= KEPT_CHARACTERS:
            with _lock:
                _kept[self.digest] = html
        return html

    def draw(self) -> str:
        return str(self._draw(*self._inputs))


Html = Part | str
"""A part, or safe HTML that has been drawn already."""


def digest_of(html: Html) -> str:
    if isinstance(html, Part):
        return html.digest
    return digest(html) if html else ""


def safe(html: Html) -> Html:
    """For a template, which would escape a plain string."""
    return html if isinstance(html, Part | Markup) else Markup(html)


def as_text(html: Html) -> str:
    """For JSON or an f-string. Every step to or from `Markup` would copy a whole board."""
    return html.__html__() if isinstance(html, Part) else str(html)


def _plain(value: object) -> object:
    if isinstance(value, Part):
        return {"part": value.digest}
    if isinstance(value, str):  # a subclass, so safe HTML
        return {"html": str.__str__(value)}
    raise TypeError(f"{type(value).__name__} is no plain data")


_encode = msgspec.msgpack.Encoder(enc_hook=_plain).encode


def digest(data: object) -> str:
    return blake2b(_encode(data), digest_size=12).hexdigest()
