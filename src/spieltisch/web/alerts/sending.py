"""Finding the alerts that are due, and sending each once. No move ever waits for this."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from spieltisch.core.language import gettext as _
from spieltisch.core.language import using_language
from spieltisch.web.alerts.models import Alert
from spieltisch.web.alerts.services import Service, allowed_services
from spieltisch.web.common.errors import RequestError
from spieltisch.web.common.threads import BACKGROUND, in_thread
from spieltisch.web.database.health import health
from spieltisch.web.live.hub import hub
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.rows import SeatChanged

log = logging.getLogger(__name__)

_senders = threading.Semaphore(8)


class Letter(NamedTuple):
    title: str
    body: str


async def keep_sending() -> None:
    # Pages need a moment to come back after a restart, and nobody present is to be alerted.
    await asyncio.sleep(settings.ALERTS_AFTER)
    while True:
        await asyncio.sleep(min(max(settings.ALERTS_AFTER / 4, 0.1), 10))
        try:
            for alert in await in_thread(BACKGROUND, _unsettled)():
                if alert.seat.number not in hub.present(alert.seat.table_id):
                    await in_thread(BACKGROUND, _settle)(alert)
        except Exception as error:
            if not health.diagnose(error):
                log.exception("could not look for alerts")


def _unsettled() -> list[Alert]:
    """Those whose table has changed, and then stood still for a while."""
    quiet_since = timezone.now() - timedelta(seconds=settings.ALERTS_AFTER)
    alerts = Alert.standing().filter(
        service__in=allowed_services(),
        settled__lt=F("seat__table__version"),
        seat__table__changed__lte=quiet_since,
    )
    return list(alerts.select_related("seat"))


def _settle(alert: Alert) -> None:
    service = allowed_services()[alert.service]
    try:
        loaded = load(alert.seat.table_id)
        with using_language(alert.language):
            letter = letter_for(loaded, alert.seat.number, alert.settled, service)
    except RequestError:  # deleted or unreadable
        return
    # Of several processes, the one whose update counts does the sending.
    unsettled = Alert.objects.filter(pk=alert.pk, settled=alert.settled)
    if unsettled.update(settled=loaded.table.version) and letter:
        # A daemon, so that a service that hangs cannot keep the server from stopping.
        threading.Thread(target=_send, args=(alert, letter), daemon=True).start()


def letter_for(loaded: LoadedTable, seat: int, settled: int, service: Service) -> Letter | None:
    """What has come up for that seat since version `settled`, if anything."""
    news = next((text for version, text in _occasions(loaded, seat) if version > settled), None)
    if news is None:
        return None
    name = service.as_text(loaded.seats[seat].name)
    game = loaded.match.rules.title
    lines = [news.format(name=name, game=game)]
    if settings.PUBLIC_ADDRESS:  # never the address in a request, which anybody can make up
        lines.append(settings.PUBLIC_ADDRESS + loaded.table.get_absolute_url())
    lines.append(_("You can stop these alerts in the Table tab."))
    return Letter(f"Spieltisch: {game}", "\n\n".join(lines))


def _occasions(loaded: LoadedTable, seat: int) -> Iterator[tuple[int, str]]:
    """Each with the version at which it arose."""
    history = loaded.history
    moved = max(history.last_undo, history.moves[-1].version if history.moves else 0)
    if history.request and seat in history.request.needs:
        yield history.request.version, _("{name}, somebody asks to undo a move in {game}.")
    if loaded.match.is_over:
        yield moved, _("{name}, your game of {game} is over.")
    elif loaded.is_running and loaded.match.to_act == seat:
        # Before the first move, the game began when the last seat was taken.
        seated = (note.version for note in history.notes if isinstance(note.data, SeatChanged))
        yield moved or max(seated, default=0), _("{name}, it is your turn in {game}.")


def _send(alert: Alert, letter: Letter) -> None:
    from apprise import Apprise, NotifyFormat

    table_id = alert.seat.table_id
    try:
        service = Apprise(allowed_services()[alert.service].url_for(alert.recipient))
    except RequestError:
        log.warning("table %s: a recipient no longer fits %s", table_id, alert.service)
        return
    with _senders:
        arrived = service.notify(letter.body, letter.title, body_format=NotifyFormat.TEXT)
    if arrived:
        log.info("table %s: alerted seat %d by %s", table_id, alert.seat.number, alert.service)
    else:
        log.warning("table %s: an alert by %s failed", table_id, alert.service)
