"""A page's socket: it sends what others have changed, and who is present."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, NoReturn

import msgspec
from django.conf import settings
from django.http import parse_cookie

from spieltisch.core.language import LANGUAGES, using_language
from spieltisch.web.common import limits
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.errors import RequestError, TooMany
from spieltisch.web.common.threads import DRAWING, in_thread
from spieltisch.web.database.health import health
from spieltisch.web.live.hub import Follower, hub
from spieltisch.web.pages.table.base import TablePage
from spieltisch.web.pages.table.regions import Update, update_for
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.pages.table.views import admitted, page_of
from spieltisch.web.players.members import check_member
from spieltisch.web.tables.loading import LoadedTable, load
from spieltisch.web.tables.models import NoSuchTable

log = logging.getLogger(__name__)

UNREADABLE, TOO_MANY, FAULT = 1003, 1008, 1011  # close codes of RFC 6455
BEAT_SECONDS = 13
"""Less than the silence after which `connection.js` asks whether the line is alive."""


Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]


class Report(msgspec.Struct):
    """What a page shows. It reports this on connecting, and before and after each request.

    In between, the socket knows better. A heartbeat is a report with no `state`.
    """

    state: PageState | None = None
    revision: int = -1
    epoch: int = 0
    """Counts the page's own requests, so that it can ignore what was drawn before the latest."""
    language: str = "en"
    busy: bool = False
    """A request is under way, whose answer will bring the page up to date."""


class Message(msgspec.Struct, omit_defaults=True):
    update: Update | None = None
    epoch: int | None = None
    present: list[int] | None = None
    gone: bool = False
    beat: bool = False


async def serve_socket(table_id: str, scope: dict[str, Any], receive: Receive, send: Send) -> None:
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    origin, browser = (
        headers.get(b"origin", ""),
        browser_in(parse_cookie(headers.get(b"cookie", ""))),
    )
    await receive()
    with suppress(OSError):  # the page has gone
        code = None
        if not _is_ours(origin, headers.get(b"host", "")):
            log.warning("refused a socket from a page of %r", origin[:100])
        else:
            with (
                suppress(TooMany),
                limits.serving(scope["client"][0]),
                hub.following(table_id) as me,
            ):
                await send({"type": "websocket.accept"})
                code = await _Socket(me, Client(browser, origin, frozenset()), send).run(receive)
                if code is None:
                    return
        await send({"type": "websocket.close", "code": code or TOO_MANY})


class _Socket:
    def __init__(self, follower: Follower, client: Client, send: Send) -> None:
        self.follower, self.client, self.send = follower, client, send
        self.report = Report(busy=True)
        self.owes_answer = False
        self.present: list[int] = []

    async def run(self, receive: Receive) -> int | None:
        """Gives the code to close with, unless the page has closed."""
        jobs = self._listen(receive), self._keep_up(), self._beat()
        tasks = [asyncio.create_task(job) for job in jobs]
        try:
            done, _rest = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            return done.pop().result()
        finally:
            for task in tasks:
                task.cancel()

    async def _listen(self, receive: Receive) -> int | None:
        messages = limits.Allowance(limits.SOCKET_MESSAGES_PER_MINUTE, 60)
        while (message := await receive())["type"] == "websocket.receive":
            if messages.take():
                return TOO_MANY
            try:
                report = msgspec.json.decode(message.get("text") or "", type=Report)
            except (ValueError, RecursionError):
                return UNREADABLE
            if report.state or report.busy:
                self.report = report
            if report.busy:
                continue
            if self.report.state and self._is_behind:
                self.owes_answer = True
                self.follower.woken.set()
            else:
                await self._send(Message())
        return None

    @property
    def _is_behind(self) -> bool:
        return self.follower.is_behind or self.follower.revision != self.report.revision

    async def _beat(self) -> NoReturn:
        """Sent on the full second, many at once, it costs far less than each page's question."""
        while True:
            await asyncio.sleep(BEAT_SECONDS - time.monotonic() % 1)
            if not self._is_behind:
                await self._send(Message(beat=True))

    async def _keep_up(self) -> int | None:
        follower = self.follower
        while await follower.woken.wait():
            follower.woken.clear()
            owes_answer, self.owes_answer = self.owes_answer, False
            try:
                message = await self._catch_up()
            except RequestError:
                follower.revision, message = None, Message(gone=True)
                hub.seat(follower, ())
            except Exception as error:
                if not health.diagnose(error):
                    log.exception("table %s: could not draw a page", follower.table_id)
                break
            if (present := hub.present(follower.table_id)) != self.present:
                self.present = message.present = present
            if owes_answer or message != Message():
                await self._send(message)
        return FAULT

    async def _send(self, message: Message) -> None:
        await self.send({"type": "websocket.send", "bytes": msgspec.json.encode(message)})

    async def _catch_up(self) -> Message:
        follower, report = self.follower, self.report
        if report.state is None or report.busy or not self._is_behind:
            return Message()
        loaded = follower.take_news()
        if loaded and loaded.table.revision - 1 != follower.revision:
            loaded = None  # the change in between may have signed this browser out
        if loaded and loaded.table.revision == report.revision:  # the page's own move
            follower.revision = report.revision
            return Message()
        if loaded and loaded.table.revision < report.revision:
            loaded = None
        update, page = await in_thread(DRAWING, self._draw)(loaded, report.state, report.language)
        has_changed = update.regions or update.new_lines or update.revision != report.revision
        report.state, report.revision = update.state, update.revision
        follower.revision = update.revision
        hub.seat(follower, page.access.seats)
        if page.table.source_id:
            hub.follow_source(follower, page.table.source_id)
        return Message(update, report.epoch) if has_changed else Message()

    def _draw(
        self, loaded: LoadedTable | None, state: PageState, language: str
    ) -> tuple[Update, TablePage]:
        if loaded is None:  # not a move, so the browser's tokens may have changed too
            table_id, had = self.follower.table_id, self.client.tokens
            self.client = self.client._replace(tokens=admitted(self.client.browser, table_id))
            if had and not self.client.tokens:
                raise NoSuchTable  # for a page that is signed out, which then loads afresh
            loaded = load(table_id)
        elif not self.client.tokens:  # no key, so the table was not told of a sign-out
            check_member(self.client.browser)
        with using_language(language if language in LANGUAGES else "en"):
            page = page_of(loaded, self.client, state)
            return update_for(page), page


def _is_ours(origin: str, host: str) -> bool:
    """A proxy may have replaced the host, so the public address counts too."""
    return origin.partition("://")[2] == host != "" or origin == settings.PUBLIC_ADDRESS != ""
