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


class Update(msgspec.Struct):
    revision: int = -1
    state: dict[str, Any] = {}
    error: str | None = None

    @property
    def version(self) -> int:
        return int(self.state.get("version", -1))


class Message(msgspec.Struct):
    update: Update | None = None


class Page:
    def __init__(self, http: httpx.AsyncClient, table_id: str, browser: str) -> None:
        self.http, self.path = http, f"/t/{table_id}/"
        self.cookie = {"Cookie": f"spieltisch_browser={browser}; spieltisch_csrf={CSRF}"}
        self.shown, self.epoch, self.busy = Update(), 0, False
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
        payload = {"version": self.shown.version, "action": action, "warnings": False}
        answer = await self.http.post(
            f"{self.path}do/move",
            json={"state": self.shown.state, "payload": payload},
            headers=self.cookie | {"X-CSRFToken": CSRF},
        )
        self._paint(msgspec.json.decode(answer.raise_for_status().content, type=Update))
        self.busy = False
        await self._report()

    def _paint(self, update: Update) -> None:
        if update.error:
            raise RuntimeError(update.error)
        self.shown = update
        self.painted.set()

    async def _report(self) -> None:
        shown = {"revision": self.shown.revision, "state": self.shown.state, "epoch": self.epoch}
        await self.socket.send(
            msgspec.json.encode({"busy": True} if self.busy else shown), text=True
        )

    async def _listen(self) -> None:
        async for message in self.socket:
            self.heard = time.perf_counter()
            if update := msgspec.json.decode(message, type=Message).update:
                self._paint(update)

    async def _beat(self, first: float) -> None:
        """As the page's script does, once it has heard nothing for a while."""
        await asyncio.sleep(first)
        while True:
            await self.socket.send("{}")
            self.heard = time.perf_counter()
            while (wait := self.heard + HEARTBEAT - time.perf_counter()) > 0:
                await asyncio.sleep(wait)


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
