"""What a token allows, and the tokens that a player has been given."""

import asyncio
import threading
from collections import defaultdict
from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from cachetools import LRUCache
from django.conf import settings
from django.utils.crypto import salted_hmac

from spieltisch.core.language import gettext as _
from spieltisch.web.common.errors import Forbidden, Missing
from spieltisch.web.common.threads import BACKGROUND, in_thread
from spieltisch.web.database.failures import NotStored
from spieltisch.web.database.queries import select
from spieltisch.web.players.devices import note_seen
from spieltisch.web.players.identity import change, player_for
from spieltisch.web.players.models import Player
from spieltisch.web.tables.models import Key, Seat, Table, locking

RETRY_SECONDS = 2
_TOKENS = (
    "SELECT token FROM tables_key JOIN players_device USING (player_id)"
    " WHERE session_key = %s AND table_id = %s"
)
_OF_MEMBERS = f"{_TOKENS} AND (SELECT is_member FROM players_player p WHERE p.id = player_id)"

# Keys wait here while nothing can be stored, so that a link still gives its seat.
_unstored: LRUCache[tuple[str, str], frozenset[str]] = LRUCache(10_000)
_lock = threading.Lock()


@dataclass(frozen=True)
class Access:
    """What somebody may do at one table. With no token, they are a spectator."""

    seats: frozenset[int] = frozenset()
    is_host: bool = False

    @classmethod
    def of(cls, table: Table, seats: Iterable[Seat], tokens: Collection[str]) -> Self:
        holds = set(tokens).__contains__  # by a salted hash, so its time tells nothing of a token
        is_host = holds(table.host_token)
        mine = frozenset(
            seat.number
            for seat in seats
            if (holds(seat.token) and seat.is_person) or (is_host and seat.kind == Seat.Kind.HERE)
        )
        return cls(mine, is_host)

    @property
    def is_spectator(self) -> bool:
        return not self.seats and not self.is_host

    def check_at_table(self) -> None:
        if self.is_spectator:
            raise Forbidden(_("You have no seat at this table."))

    def check_seat(self, seat: int) -> None:
        if seat not in self.seats:
            raise Forbidden(_("That is not your seat."))

    def check_host(self) -> None:
        if not self.is_host:
            raise Forbidden(_("Only the host can do that."))


def tokens_of(browser: str, table_id: str) -> frozenset[str]:
    """On a server for members only, those of a player from before wait until they have joined."""
    with _lock:
        unstored = _unstored.get((browser, table_id), frozenset())
    stored = select(_OF_MEMBERS if settings.MEMBERS_ONLY else _TOKENS, browser, table_id)
    return unstored.union(token for (token,) in stored)


def holders(table: Table, seats: Collection[Seat]) -> dict[str, Access]:
    """By player, for all who are more than spectators, the earliest first."""
    tokens = defaultdict(list)
    for player_id, token in table.keys.order_by("id").values_list("player", "token"):
        tokens[player_id].append(token)
    everyone = {player: Access.of(table, seats, held) for player, held in tokens.items()}
    return {player: access for player, access in everyone.items() if not access.is_spectator}


def give_key(browser: str, table_id: str, token: str) -> None:
    with locking(table_id):
        player = player_for(browser)
        Key.objects.get_or_create(player=player, table_id=table_id, token=token)
        # The first to open a seat's link is its player.
        if seat := Seat.objects.filter(token=token, kind=Seat.Kind.REMOTE, player=None).first():
            claim(seat, player)


def claim(seat: Seat, player: Player) -> None:
    """The seat's result is to be theirs, unless another's there is. It may give them their name."""
    if not Seat.objects.filter(table_id=seat.table_id, player=player).exists():
        Seat.objects.filter(id=seat.id).update(player=player)
        if not player.name:
            change(player, name=seat.name)


def token_in_rematch(token: str, rematch_id: str) -> str:
    """Whoever holds a token can so claim its successor, until that seat changes hands."""
    return salted_hmac("rematch", rematch_id, token, algorithm="sha256").hexdigest()[:40]


def give_key_or_keep_it(browser: str, table_id: str, token: str) -> None:
    try:
        give_key(browser, table_id, token)
    except NotStored:
        with _lock:
            _unstored[browser, table_id] = _unstored.get((browser, table_id), frozenset()) | {token}


def store_kept_keys() -> None:
    with _lock:
        waiting = list(_unstored.items())
    for place, tokens in waiting:
        with suppress(Missing):
            for token in tokens:
                give_key(*place, token)
            note_seen(place[0], *tokens)
        with _lock:
            if _unstored.get(place) == tokens:
                del _unstored[place]


async def keep_storing_keys() -> None:
    while True:
        await asyncio.sleep(RETRY_SECONDS)
        if _unstored:
            with suppress(NotStored):
                await in_thread(BACKGROUND, store_kept_keys)()
