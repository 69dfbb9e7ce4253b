"""Players who talk to the server as the page's script does: moves by HTTP, the rest by socket."""

import asyncio
import time
from collections import deque
from random import Random
from typing import TYPE_CHECKING, Any

import httpx
import msgspec
from websockets.asyncio.client import connect

if TYPE_CHECKING:
    from benchmarks.load.stock import Stocked

HEARTBEAT = 15
CSRF = "x" * 32


class Drawing(msgspec.Struct):
    revision: int | None = None
    version: int = -1
    outlook: dict[str, Any] = {}
    error: str | None = None


class Page:
    def __init__(self, http: httpx.AsyncClient, table_id: str, browser: str) -> None:
        self.http, self.path = http, f"/t/{table_id}/"
        self.cookie = {"Cookie": f"spieltisch_browser={browser}; spieltisch_csrf={CSRF}"}
        self.shown, self.epoch, self.busy = Drawing(-1), 0, False
        self.painted = asyncio.Event()

    async def open(self, first_heartbeat: float) -> None:
        origin = str(self.http.base_url)
        self.socket = await connect(
            f"{origin.replace('http', 'ws')}{self.path}socket",
            origin=origin,
            additional_headers=self.cookie,
            ping_interval=None,
            proxy=None,
        )
        self.tasks = [
            asyncio.create_task(job) for job in (self._listen(), self._beat(first_heartbeat))
        ]
        await self._report()
        await self.shows(0)

    async def close(self) -> None:
        for task in self.tasks:
            task.cancel()
        await self.socket.close()

    async def shows(self, version: int) -> None:
        while self.shown.version < version:
            self.painted.clear()
            await self.painted.wait()

    async def move(self, action: dict[str, Any]) -> None:
        self.epoch, self.busy = self.epoch + 1, True
        await self._report()
        sent = {"version": self.shown.version, "action": action, "sure": True}
        answer = await self.http.post(
            f"{self.path}do/move",
            json={"outlook": self.shown.outlook, "sent": sent},
            headers=self.cookie | {"X-CSRFToken": CSRF},
        )
        self._paint(answer.raise_for_status().content)
        self.busy = False
        await self._report()

    def _paint(self, message: str | bytes) -> None:
        drawing = msgspec.json.decode(message, type=Drawing)
        if drawing.error:
            raise RuntimeError(drawing.error)
        if drawing.revision is not None:
            self.shown = drawing
            self.painted.set()

    async def _report(self) -> None:
        shown = {"revision": self.shown.revision, "outlook": self.shown.outlook}
        report = shown | {"epoch": self.epoch, "busy": self.busy}
        await self.socket.send(msgspec.json.encode(report), text=True)

    async def _listen(self) -> None:
        async for message in self.socket:
            self._paint(message)

    async def _beat(self, first: float) -> None:
        await asyncio.sleep(first)
        while True:
            await self._report()
            await asyncio.sleep(HEARTBEAT)


class Crowd:
    def __init__(self, url: str, tables: list["Stocked"]) -> None:
        self._http = httpx.AsyncClient(base_url=url, timeout=120, trust_env=False)
        self._chance = Random(1)
        self._idle = deque(
            (table, [Page(self._http, table.id, browser) for browser in table.browsers])
            for table in tables
        )
        self._chance.shuffle(self._idle)
        self.pages = [page for _table, pages in self._idle for page in pages]

    async def __aenter__(self) -> "Crowd":
        for page in self.pages:
            await page.open(self._chance.uniform(0, HEARTBEAT))
        return self

    async def __aexit__(self, *_exception: object) -> None:
        await asyncio.gather(*(page.close() for page in self.pages))
        await self._http.aclose()

    async def play(self, rate: float, seconds: float) -> list[float]:
        """For each move, the seconds from when it was due until all four pages showed it.

        Moves come at random moments, whether or not the server keeps up.
        """
        start = time.perf_counter()
        moments = sorted(self._chance.uniform(0, seconds) for _move in range(int(rate * seconds)))
        return await asyncio.gather(*(self._move_at(start + moment) for moment in moments))

    async def _move_at(self, due: float) -> float:
        await asyncio.sleep(due - time.perf_counter())
        while not self._idle:
            await asyncio.sleep(0.1)
        table, pages = self._idle.popleft()
        seat, actions = table.to_come.pop(0)
        await pages[seat].move(actions[0])
        for page in pages:
            await page.shows(pages[seat].shown.version)
        if table.to_come:
            self._idle.append((table, pages))
        return time.perf_counter() - due
