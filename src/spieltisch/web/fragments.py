"""Templates that are drawn once for the same data. Every move redraws a page for each player."""

import threading
from hashlib import blake2b
from typing import Any

import msgspec
from cachetools import LRUCache
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from spieltisch.core import language

MOST_CHARACTERS = 15_000_000

_drawn: LRUCache[tuple[object, ...], SafeString] = LRUCache(
    MOST_CHARACTERS, lambda html: len(html) + 500
)
_lock = threading.Lock()
_encode = msgspec.msgpack.Encoder(enc_hook=lambda html: [str.__str__(html)]).encode


def fragment(template: str, context: dict[str, Any]) -> SafeString:
    """As `render_to_string`, for a context of plain data, structs, dataclasses and safe HTML.

    The whole context is the key, so one player's fragment can never reach another.
    """
    key = template, get_language(), language.current(), blake2b(_encode(context)).digest()
    with _lock:
        html = _drawn.get(key)
    if html is None:
        html = render_to_string(template, context)
        with _lock:
            _drawn[key] = html
    return html
