"""Delivering letters, and trying again. No move ever waits for this."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from datetime import timedelta
from enum import Enum, auto

from django.conf import settings
from django.db.models import F
from django.utils import timezone

from spieltisch.core.language import gettext as _
from spieltisch.core.language import using_language
from spieltisch.web.alerts import letters, push
from spieltisch.web.alerts.models import PUSH, Channel, Letter
from spieltisch.web.alerts.services import allowed_services
from spieltisch.web.common.errors import RequestError
from spieltisch.web.common.threads import BACKGROUND, in_thread
from spieltisch.web.database.health import health
from spieltisch.web.database.transactions import storing
from spieltisch.web.live.hub import hub

log = logging.getLogger(__name__)

MOST_TRIES = 5
AT_ONCE = 32
LEASE = timedelta(minutes=5)
"""After which a letter is tried again, if the process that took it has said nothing."""


class Outcome(Enum):
    ARRIVED = auto()
    FAILED = auto()
    GONE = auto()


async def keep_sending() -> None:
    # Pages need a moment to come back after a restart, and nobody present is to be alerted.
    await asyncio.sleep(settings.ALERTS_AFTER)
    under_way: set[asyncio.Task[None]] = set()
    while True:
        await asyncio.sleep(min(max(settings.ALERTS_AFTER / 4, 0.1), 10))
        try:
            for table_id in await in_thread(BACKGROUND, letters.quiet_tables)():
                await in_thread(BACKGROUND, letters.settle)(table_id, hub.present(table_id))
            for letter, send in await in_thread(BACKGROUND, take_due)(AT_ONCE - len(under_way)):
                under_way.add(task := asyncio.create_task(_deliver(letter, send)))
                task.add_done_callback(under_way.discard)
        except Exception as error:
            if not health.diagnose(error):
                log.exception("could not look for alerts")


async def _deliver(letter: Letter, send: Callable[[], Outcome]) -> None:
    outcome = Future[Outcome]()
    outcome.set_running_or_notify_cancel()
    # A daemon, so that a service that hangs cannot keep the server from stopping.
    threading.Thread(target=lambda: outcome.set_result(send()), daemon=True).start()
    try:
        await in_thread(BACKGROUND, note_outcome)(letter, await asyncio.wrap_future(outcome))
    except Exception as error:
        if not health.diagnose(error):
            log.exception("could not note how an alert went")


def take_due(most: int) -> list[tuple[Letter, Callable[[], Outcome]]]:
    """Of several processes, the one whose update counts does the sending."""
    now, taken = timezone.now(), list[tuple[Letter, Callable[[], Outcome]]]()
    due = Letter.objects.filter(due__lte=now).annotate(since=F("table__since"))
    for letter in due.select_related("channel__player").order_by("due")[:most]:
        same = Letter.objects.filter(id=letter.id, tries=letter.tries)
        with storing():
            if letter.tries and (letter.tries >= MOST_TRIES or letter.since > letter.created):
                same.delete()  # given up, or overtaken by the game
            elif same.update(tries=letter.tries + 1, due=now + LEASE):
                taken.append((letter, prepare(letter)))
    return taken


def prepare(letter: Letter) -> Callable[[], Outcome]:
    """Gives a call that sends it, needs no database and raises nothing."""
    channel = letter.channel
    key = push.private_key() if channel.service == PUSH else ""

    def send() -> Outcome:
        try:
            if channel.service == PUSH:
                if channel.push is None:
                    return Outcome.GONE
                message = {"title": letter.title, "body": letter.text, "path": letter.path}
                arrived = push.send(channel.recipient, channel.push, key, message)
            else:
                arrived = _by_service(letter)
        except push.Gone:
            return Outcome.GONE
        except Exception as error:  # its words may quote the address
            log.warning("sending by %s raised %s", channel.service, type(error).__name__)
            return Outcome.FAILED
        return Outcome.ARRIVED if arrived else Outcome.FAILED

    return send


def _by_service(letter: Letter) -> bool:
    from apprise import Apprise, NotifyFormat

    channel, lines = letter.channel, [letter.text]
    if settings.PUBLIC_ADDRESS:  # never the address in a request, which anybody can make up
        lines.append(settings.PUBLIC_ADDRESS + letter.path)
    with using_language(channel.player.language or "en"):
        lines.append(_("To stop these alerts, tap your name on the home page."))
    try:
        service = Apprise(allowed_services()[channel.service].url_for(channel.recipient))
    except (KeyError, RequestError):  # the operator has changed it
        return False
    return bool(service.notify("\n\n".join(lines), letter.title, body_format=NotifyFormat.TEXT))


def note_outcome(letter: Letter, outcome: Outcome) -> None:
    now, service = timezone.now(), letter.channel.service
    channel, same = (
        Channel.objects.filter(id=letter.channel_id),
        Letter.objects.filter(id=letter.id),
    )
    with storing():
        if outcome == Outcome.GONE:
            channel.update(failed=now, push=None)  # it stays, so that its player is told
            same.delete()
        elif outcome == Outcome.ARRIVED:
            channel.update(failed=None)
            same.delete()
        else:
            channel.update(failed=now)
            same.update(due=now + timedelta(seconds=settings.ALERTS_AFTER * 4**letter.tries))
    if outcome == Outcome.ARRIVED:
        log.info("player %s: alerted by %s", letter.channel.player_id, service)
    else:
        log.warning("player %s: an alert by %s failed", letter.channel.player_id, service)
