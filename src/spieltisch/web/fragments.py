"""Templates that are drawn once for the same data. Every move redraws a page for each player."""

from functools import lru_cache
from hashlib import blake2b
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import override

from spieltisch.core import language

LONGEST_KEPT = 10_000

_encode = msgspec.msgpack.Encoder(enc_hook=lambda html: [str.__str__(html)]).encode


def fragment(template: str, context: dict[str, Any]) -> SafeString:
    """As `render_to_string`, for a context of plain data, structs, dataclasses and safe HTML.

    The whole context is the key, so one player's fragment can never reach another.
    """
    place = _place_for(template, language.current(), blake2b(_encode(context)).digest())
    if place:
        return place[0]
    with override(language.current()):
        html = render_to_string(template, context)
    if len(html) <= LONGEST_KEPT:
        place.append(html)
    return html


@lru_cache(maxsize=20_000)
def _place_for(template: str, language: str, digest: bytes) -> list[SafeString]:
    """A context cannot be hashed, so this holds a place for the caller to fill."""
    return []
