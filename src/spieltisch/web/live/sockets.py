"""A page's socket: it sends the regions of the page that have changed, and who is present."""

from typing import Any
from urllib.parse import urlsplit

import msgspec
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer

from spieltisch.core.language import LANGUAGES
from spieltisch.web.middleware import browser_in, in_language
from spieltisch.web.pages.outlook import Outlook
from spieltisch.web.pages.regions import render_page
from spieltisch.web.pages.visit import Visit
from spieltisch.web.tables.errors import TableError
from spieltisch.web.tables.sitting import load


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
    table_id = ""

    async def connect(self) -> None:
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        if urlsplit(headers.get(b"origin", "")).netloc != headers.get(b"host"):
            await self.close()
            return
        self.table_id = self.scope["url_route"]["kwargs"]["table_id"]
        self.browser = browser_in(self.scope["cookies"])
        self.report: Report | None = None
        self.sent: dict[str, int] = {}
        self.seats: list[int] = []
        self.present: dict[str, list[int]] = {}
        await self.accept()

    async def disconnect(self, code: int) -> None:
        if self.table_id and self.seats:
            await self._tell_seats([])
        if self.table_id and self.report:
            await self.channel_layer.group_discard(self.table_id, self.channel_name)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            report = msgspec.json.decode(text_data or "", type=Report)
        except msgspec.DecodeError:
            await self.close(1003)
            return
        first = self.report is None
        if self.report is not None and report.epoch != self.report.epoch:
            self.sent.clear()
        self.report = report
        if report.busy and not first:
            return
        # Joining again outlasts the layer's expiry, and a restart of Redis.
        await self.channel_layer.group_add(self.table_id, self.channel_name)
        if not await self._update():
            await self._send({})
        if first:
            await self._tell_seats(self.seats, asking=True)

    async def table_changed(self, message: dict[str, Any]) -> None:
        await self._update()

    async def table_presence(self, message: dict[str, Any]) -> None:
        before = self._seats_present()
        self.present[message["channel"]] = message["seats"]
        if not message["seats"]:
            del self.present[message["channel"]]
        if self._seats_present() != before:
            await self._send({"present": self._seats_present()})
        if message["asking"] and self.seats and message["channel"] != self.channel_name:
            await self.channel_layer.send(message["channel"], self._presence(self.seats, False))

    async def _update(self) -> bool:
        """Send the page what it lacks, and say whether there was anything."""
        if self.report is None or self.report.busy:
            return False
        try:
            seats, page = await database_sync_to_async(self._draw)(self.report)
        except TableError:
            await self._send({"gone": True})
            return True
        if page is not None:
            await self._send(page)
        if seats != self.seats:
            self.seats = seats
            await self._tell_seats(seats)
        return page is not None

    def _draw(self, report: Report) -> tuple[list[int], dict[str, Any] | None]:
        sitting = load(self.table_id)
        visitor = sitting.visitor_with(self.browser)
        if sitting.table.revision == report.revision:
            return sorted(visitor.seats), None
        headers = dict(self.scope["headers"])
        origin = headers[b"origin"].decode("latin-1")
        visit = Visit(sitting, visitor, report.outlook, self.browser, origin)
        with in_language(report.language if report.language in LANGUAGES else "en"):
            page = render_page(visit)
        report.revision, report.outlook = sitting.table.revision, visit.outlook
        regions = page["regions"]
        page["regions"] = {
            key: html for key, html in regions.items() if self.sent.get(key) != hash(html)
        }
        self.sent = {key: hash(html) for key, html in regions.items()}
        return sorted(visitor.seats), page | {"epoch": report.epoch}

    def _seats_present(self) -> list[int]:
        return sorted({seat for seats in self.present.values() for seat in seats})

    def _presence(self, seats: list[int], asking: bool) -> dict[str, Any]:
        return {
            "type": "table.presence",
            "channel": self.channel_name,
            "seats": seats,
            "asking": asking,
        }

    async def _tell_seats(self, seats: list[int], asking: bool = False) -> None:
        await self.channel_layer.group_send(self.table_id, self._presence(seats, asking))

    async def _send(self, message: dict[str, Any]) -> None:
        await self.send(msgspec.json.encode(message).decode())
