"""What starts and stops with the server."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from spieltisch.web.live import pools
from spieltisch.web.live.autoplay import Autoplay
from spieltisch.web.live.hub import hub
from spieltisch.web.live.relay import relay
from spieltisch.web.tables.changes import changed

tasks: list[Callable[[], Coroutine[Any, Any, None]]] = [hub.check, relay.run]
"""They run on the event loop for as long as the server does."""


async def lifespan(
    scope: object,
    receive: Callable[[], Awaitable[object]],
    send: Callable[[dict[str, str]], Awaitable[None]],
) -> None:
    loop, autoplay = asyncio.get_running_loop(), Autoplay()

    def spread(table_id: str, seat: int | None) -> None:
        hub.changed(table_id, seat)
        relay.tell(table_id, seat)
        if seat is None:
            autoplay.wake(table_id)

    def on_change(table_id: str, seat: int | None = None, **_signal: Any) -> None:
        loop.call_soon_threadsafe(spread, table_id, seat)

    await receive()
    changed.connect(on_change)
    running = [asyncio.create_task(task()) for task in (autoplay.sweep, *tasks)]
    await send({"type": "lifespan.startup.complete"})
    await receive()
    changed.disconnect(on_change)
    for task in running:
        task.cancel()
    autoplay.stop()
    pools.shut_down()
    await send({"type": "lifespan.shutdown.complete"})
