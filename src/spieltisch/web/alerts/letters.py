"""What there is to tell, and to whom. Each thing becomes a letter once, in whichever process."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.core.language import using_language
from spieltisch.web.alerts.models import PUSH, Channel, Letter, Told
from spieltisch.web.alerts.services import allowed_services
from spieltisch.web.common.errors import RequestError
from spieltisch.web.database.transactions import storing
from spieltisch.web.tables import rows
from spieltisch.web.tables.access import holders
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import Key, Table, Visit, locking


def quiet_tables() -> list[str]:
    """Those that have changed, then stood still for a while, and have somebody to tell."""
    quiet_since = timezone.now() - timedelta(seconds=settings.ALERTS_AFTER)
    quiet = Table.objects.filter(alerted__lt=F("version"), changed__lte=quiet_since)
    listening = Key.objects.filter(
        table=OuterRef("id"), table__purpose=Table.Purpose.PLAY, player__channels__isnull=False
    )
    found = dict(quiet.annotate(heard=Exists(listening)).values_list("id", "heard"))
    if not all(found.values()):
        with storing():
            quiet.exclude(Exists(listening)).update(alerted=F("version"))
    return [table_id for table_id, is_heard in found.items() if is_heard]


def settle(table_id: str, present: Collection[int]) -> None:
    """Somebody who has the page open is told only once they have left it."""
    with suppress(RequestError):  # deleted or unreadable
        loaded, is_settled = load(table_id), True
        for player_id, access in holders(loaded.table, loaded.seats).items():
            # Nobody waits for a player who has only bots for company.
            if access.seats and access.seats != loaded.people:
                is_settled &= _tell(loaded, player_id, access.seats, present)
        if is_settled:
            with storing():
                Table.objects.filter(id=table_id).update(alerted=loaded.table.version)


def _tell(
    loaded: LoadedTable, player_id: str, seats: Collection[int], present: Collection[int]
) -> bool:
    table = loaded.table
    whose: dict[str, Any] = {"player_id": player_id, "table_id": table.id}
    if not Channel.objects.filter(player_id=player_id).exists():
        return True
    told = Told.objects.filter(**whose).values_list("version", flat=True).first()
    seen = Visit.objects.filter(**whose).values_list("version", flat=True).first()
    news = (
        (version, seat, words)
        for seat in sorted(seats)
        for version, words in _occasions(loaded, seat, -1 if seen is None else seen)
        if told is None or version > told
    )
    if (first := next(news, None)) is None:
        return True
    if not set(seats).isdisjoint(present):
        return False
    version, seat, words = first
    with locking(table.id):
        Told.objects.get_or_create(**whose)
        if Told.objects.filter(**whose, version__lt=version).update(version=table.version):
            write(player_id, table, words, name=loaded.seats[seat].name)
    return True


def _occasions(
    loaded: LoadedTable, seat: int, seen: int
) -> Iterator[tuple[int, Callable[[], str]]]:
    """Each with the version at which it arose. What needs no answer is not told once seen."""
    history = loaded.history
    moved = max(history.last_undo, history.moves[-1].version if history.moves else 0)
    if history.request and seat in history.request.needs:
        yield history.request.version, lambda: _("{name}, somebody asks to undo a move in {game}.")
    asker, began, resumed, missed = None, 0, 0, 0
    for note in history.notes:
        match note.data:
            case rows.SeatChanged(running=False):
                began = note.version  # with the last seat that was taken
            case rows.StoodIn() if note.seat == seat:
                missed = note.version
            case rows.UndoRequested():
                asker = note.seat
            case rows.UndoAnswered(agrees=False, seats=decliners) if decliners and asker == seat:
                resumed = note.version
    is_to_act = loaded.is_running and loaded.match.to_act == seat and history.stand_in != seat
    if resumed > moved and is_to_act:
        yield resumed, lambda: _("{name}, your undo was declined, and it is your turn in {game}.")
    elif resumed > max(seen, 0):
        yield resumed, lambda: _("{name}, your undo in {game} was declined.")
    if is_to_act:
        yield moved or began, lambda: _("{name}, it is your turn in {game}.")
    if missed > max(seen, 0):
        yield missed, lambda: _("{name}, your time ran out in {game}, and a bot moved for you.")
    if loaded.match.is_over:
        if moved > seen:
            yield moved, lambda: _("{name}, your game of {game} is over.")
    elif seen < 0 and _is_new_rematch(loaded, seat):
        yield 0, lambda: _("{name}, a rematch of {game} has begun.")


def _is_new_rematch(loaded: LoadedTable, seat: int) -> bool:
    has_moved = any(move.seat == seat for move in loaded.history.moves)
    return not has_moved and Table.objects.filter(rematch=loaded.table).exists()


def on_call(
    table: Table, player_id: str, reason: str, names: dict[str, str], **_signal: Any
) -> None:
    def words() -> str:
        return {
            "nudge": _("{name}, a friendly nudge: the table waits for your move in {game}."),
            "reminder": _("{name}, your time for a move in {game} is running out."),
            "invitation": _("{other} invites you to a game of {game}."),
        }[reason]

    write(player_id, table, words, "/" if reason == "invitation" else "", **names)


def write(
    player_id: str, table: Table, words: Callable[[], str], path: str = "", **names: str
) -> None:
    """A letter for each of the player's channels. `words` has `game` and the `names` as blanks."""
    services, game = allowed_services(), GAMES[table.game].rules.title
    for channel in Channel.objects.filter(player_id=player_id).select_related("player"):
        if channel.service != PUSH and channel.service not in services:
            continue
        as_text = services[channel.service].as_text if channel.service != PUSH else str
        with using_language(channel.player.language or "en"):
            text = words().format(game=game, **{k: as_text(name) for k, name in names.items()})
        Letter.objects.create(
            channel=channel,
            table=table,
            title=f"Spieltisch: {as_text(table.name) or game}",
            text=text,
            path=path or table.get_absolute_url(),
        )
