"""Codes and recovery links, with which a device becomes a player's."""

import hashlib
import re
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import get_random_string

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Missing
from spieltisch.web.common.limits import guessing
from spieltisch.web.database.transactions import storing
from spieltisch.web.players.models import Device, Pass, Player, Seen

CODE_MINUTES = 10
CODE_LENGTH = 10
ALPHABET = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"
"""None is mistaken for another. Ten of them make 49 bits."""


def new_code(player: Player) -> str:
    """It ends the one before."""
    code = get_random_string(CODE_LENGTH, ALPHABET)
    with storing():
        end_codes(player)
        expires = timezone.now() + timedelta(minutes=CODE_MINUTES)
        Pass.objects.create(digest=_digest(code), player=player, expires=expires)
    return f"{code[:5]}-{code[5:]}"


def end_codes(player: Player) -> None:
    player.passes.exclude(expires=None).delete()


def new_recovery_token(player: Player, shown_on: Device | None = None) -> str:
    """It ends those before."""
    token = secrets.token_hex(20)
    with storing():
        recovery_links(player).delete()
        Pass.objects.create(digest=_digest(token), player=player)
        if shown_on:
            Seen.objects.create(device=shown_on, player=player, secret=_digest(token))
    return token


def recovery_links(player: Player, seen_on: Device | None = None) -> QuerySet[Pass]:
    """More than one only after a merge."""
    links = player.passes.filter(expires=None).order_by("created")
    seen = player.seen.filter(device=seen_on).values("secret")
    return links.filter(digest__in=seen) if seen_on else links


def find_pass(typed: str) -> Pass:
    """`typed` is a code or a whole link, in either case and with any spaces."""
    with guessing():
        passes = Pass.objects.select_related("player").exclude(expires__lte=timezone.now())
        if found := passes.filter(digest=_digest(typed.rpartition("#")[2])).first():
            return found
        raise _no_longer()


def use_up(found: Pass) -> None:
    """Of two devices that send one code at once, one gets in."""
    if found.expires and not Pass.objects.filter(digest=found.digest).delete()[0]:
        raise _no_longer()


def _no_longer() -> Missing:
    return Missing(_("That code or link is mistyped, used up or too old. Make a new one."))


def _digest(secret: str) -> str:
    return hashlib.sha256(re.sub("[^A-Z0-9]", "", secret.upper()).encode()).hexdigest()
