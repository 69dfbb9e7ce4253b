"""Pieces of a page that are drawn only when somebody lacks them."""

from collections.abc import Callable
from hashlib import blake2b
from threading import Lock

import msgspec
from cachetools import LRUCache, cached
from markupsafe import Markup

from spieltisch.core import language

KEPT_CHARACTERS = 8_000_000


class Part:
    """`draw(*inputs)`, put off. The inputs are plain data, structs, safe HTML or other parts.

    Equal inputs must give equal HTML, so their digest tells whether a page has it already, and
    pages that show the same share one drawing. A match is no plain data, so it cannot get in.
    """

    __slots__ = ("_draw", "_inputs", "digest")

    def __init__(self, draw: Callable[..., str], *inputs: object) -> None:
        self._draw, self._inputs = draw, inputs
        self.digest = digest([draw.__module__, draw.__qualname__, language.current(), inputs])

    @cached(LRUCache(KEPT_CHARACTERS, len), lambda part: part.digest, Lock())
    def __html__(self) -> Markup:
        return drawn(self._draw(*self._inputs))


Html = Part | str
"""A part, or safe HTML that has been drawn already."""


def digest_of(html: Html) -> str:
    return html.digest if isinstance(html, Part) else digest(html)


def safe(html: Html) -> Html:
    """For a template, which would escape a plain string."""
    return html if isinstance(html, Part) else drawn(html)


def drawn(html: Html) -> Markup:
    if isinstance(html, Part):
        return html.__html__()
    return html if isinstance(html, Markup) else Markup(html)  # which would copy a whole board


def _plain(value: object) -> object:
    if isinstance(value, Part):
        return {"part": value.digest}
    if isinstance(value, str):  # a subclass, so safe HTML
        return {"html": str.__str__(value)}
    raise TypeError(f"{type(value).__name__} is no plain data")


_encode = msgspec.msgpack.Encoder(enc_hook=_plain).encode


def digest(data: object) -> str:
    return blake2b(_encode(data), digest_size=12).hexdigest()
