"""What starts and stops with the server."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from spieltisch.web.live import pools
from spieltisch.web.live.autoplay import Autoplay, is_due
from spieltisch.web.live.clock import keep_time
from spieltisch.web.live.hub import hub
from spieltisch.web.live.relay import relay
from spieltisch.web.tables.access import keep_storing_keys
from spieltisch.web.tables.changes import Change, changed

tasks: list[Callable[[], Coroutine[Any, Any, None]]] = [
    hub.check,
    relay.run,
    keep_storing_keys,
    keep_time,
]
"""They run on the event loop for as long as the server does."""


async def lifespan(
    receive: Callable[[], Awaitable[object]],
    send: Callable[[dict[str, str]], Awaitable[None]],
) -> None:
    loop, autoplay = asyncio.get_running_loop(), Autoplay()

    def spread(change: Change, has_work: bool) -> None:
        hub.changed(change)
        relay.tell(change.table_id, change.seat)
        if change.seat is None:
            autoplay.wake(change.table_id, change.loaded, has_work)

    def on_change(change: Change, **_signal: Any) -> None:
        loop.call_soon_threadsafe(spread, change, is_due(change.loaded))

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
