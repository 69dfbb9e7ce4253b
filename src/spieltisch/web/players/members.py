"""A server for members only, which one joins by the club's invitation."""

import secrets

from django.conf import settings
from django.utils.crypto import constant_time_compare

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Forbidden
from spieltisch.web.common.limits import guessing
from spieltisch.web.database.transactions import storing
from spieltisch.web.players.identity import player_at
from spieltisch.web.players.keys import server_key
from spieltisch.web.players.models import ServerKey

KEY = "invitation"


class NotAMember(Forbidden):
    def __init__(self) -> None:
        super().__init__(_("This server is for members only."))


def check_member(browser: str) -> None:
    if settings.MEMBERS_ONLY and not ((player := player_at(browser)) and player.is_member):
        raise NotAMember


def invitation() -> str:
    return server_key(KEY, lambda: secrets.token_hex(20))


def end_invitation() -> None:
    with storing():
        ServerKey.objects.filter(name=KEY).delete()


def check_invitation(typed: str) -> None:
    """`typed` is the token or the whole link."""
    with guessing():
        if not constant_time_compare(typed.strip().rpartition("#")[2], invitation()):
            raise Forbidden(_("That is not the club’s invitation, or it no longer holds."))
