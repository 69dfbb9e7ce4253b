"""A page's socket: it sends the regions of the page that have changed, and who is present."""

import asyncio
import logging
from contextlib import ExitStack
from functools import partial
from typing import Any

import msgspec
from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from spieltisch.core.language import LANGUAGES
from spieltisch.web import limits
from spieltisch.web.live.batches import with_sitting
from spieltisch.web.live.hub import Follower, hub
from spieltisch.web.middleware import browser_in, in_language
from spieltisch.web.pages.outlook import Outlook
from spieltisch.web.pages.regions import render_page
from spieltisch.web.pages.visit import Visit
from spieltisch.web.tables.errors import TableError, TooMany
from spieltisch.web.tables.sitting import Sitting

log = logging.getLogger(__name__)

UNREADABLE, TOO_MANY, FAULT = 1003, 1008, 1011  # close codes of RFC 6455


class Report(msgspec.Struct):
    """What a page shows. It reports this on connecting, after each request and as a heartbeat."""

    revision: int
    epoch: int = 0
    """Counts the page's own requests, so that it can ignore what was drawn before the latest."""
    outlook: Outlook = msgspec.field(default_factory=Outlook)
    language: str = "en"
    busy: bool = False
    """A request is under way, whose answer will bring the page up to date."""


class TableSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    is_closed = False

    async def __call__(self, scope: dict[str, Any], receive: object, send: object) -> None:
        with ExitStack() as self.while_open:
            await super().__call__(scope, receive, send)

    async def dispatch(self, message: dict[str, Any]) -> None:
        # Channels' own goes to a thread for every heartbeat, to tidy database connections.
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        self.origin = headers.get(b"origin", "")
        try:
            self.while_open.enter_context(limits.serving(self.scope["client"][0]))
        except TooMany:
            await self.close()
            return
        if not _is_ours(self.origin, headers.get(b"host", "")):
            log.warning("refused a socket from a page of %r", self.origin[:100])
            await self.close()
            return
        self.browser = browser_in(self.scope["cookies"])
        self.messages = limits.Allowance(limits.SOCKET_MESSAGES_PER_MINUTE, 60)
        self.report = Report(-1, busy=True)
        self.owes_answer = True
        self.epoch = 0
        self.sent: dict[str, int] = {}
        self.present: list[int] = []
        table_id = self.scope["url_route"]["kwargs"]["table_id"]
        self.follower: Follower = self.while_open.enter_context(hub.following(table_id))
        await self.accept()
        self.while_open.callback(asyncio.create_task(self._keep_up()).cancel)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.is_closed:  # what the page had sent by then still arrives
            return
        if self.messages.take():
            await self.close(TOO_MANY)
            return
        try:
            self.report = msgspec.json.decode(text_data or "", type=Report)
        except (msgspec.DecodeError, RecursionError):
            await self.close(UNREADABLE)
            return
        self.owes_answer |= not self.report.busy
        self.follower.woken.set()

    async def close(self, code: int | None = None) -> None:
        self.is_closed = True
        self.while_open.close()
        await super().close(code)

    async def _keep_up(self) -> None:
        try:
            while await self.follower.woken.wait():
                self.follower.woken.clear()
                await self._update()
        except OSError:
            pass  # the page has gone
        except Exception:
            log.exception("table %s: could not draw a page", self.follower.table_id)
            self.is_closed = True
            await super().close(FAULT)

    async def _update(self) -> None:
        follower, report = self.follower, self.report
        owes_answer, self.owes_answer = self.owes_answer, False
        message: dict[str, Any] = {}
        if follower.has_own_news and not report.busy:
            follower.has_own_news, report.revision = False, -1
        if follower.behind or (not report.busy and report.revision != follower.revision):
            follower.behind = False
            try:
                follower.revision, seats, message = await with_sitting(
                    follower.table_id, partial(self._read, report)
                )
            except TableError:
                follower.revision, seats = None, frozenset()
                message = {} if report.busy else {"gone": True}
            hub.seat(follower, seats)
        if (present := hub.present(follower.table_id)) != self.present:
            self.present = message["present"] = present
        if message or owes_answer:
            await self.send(msgspec.json.encode(message).decode())

    def _read(self, report: Report, sitting: Sitting) -> tuple[int, frozenset[int], dict[str, Any]]:
        """The table's revision, the browser's seats, and what its page lacks."""
        revision, visitor = sitting.table.revision, sitting.visitor_with(self.browser)
        if report.busy or revision == report.revision:
            return revision, visitor.seats, {}
        visit = Visit(sitting, visitor, report.outlook, self.browser, self.origin)
        return revision, visitor.seats, self._draw(report, visit)

    def _draw(self, report: Report, visit: Visit) -> dict[str, Any]:
        with in_language(report.language if report.language in LANGUAGES else "en"):
            page = render_page(visit)
        report.revision, report.outlook = visit.table.revision, visit.outlook
        regions, sent = page["regions"], self.sent if report.epoch == self.epoch else {}
        self.sent, self.epoch = {key: hash(html) for key, html in regions.items()}, report.epoch
        fresh = {key: html for key, html in regions.items() if sent.get(key) != self.sent[key]}
        return page | {"regions": fresh, "epoch": report.epoch}


def _is_ours(origin: str, host: str) -> bool:
    """A proxy may have replaced the host, so the public address counts too."""
    return origin.partition("://")[2] == host != "" or origin == settings.PUBLIC_ADDRESS != ""
