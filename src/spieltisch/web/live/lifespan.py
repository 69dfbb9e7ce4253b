"""What starts and stops with the server."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

from channels.layers import get_channel_layer

from spieltisch.web.live.autoplay import Autoplay
from spieltisch.web.live.thinking import thinkers
from spieltisch.web.tables.changes import changed

log = logging.getLogger(__name__)

closers: list[Callable[[], None]] = [thinkers.close]
"""Called when the server stops."""


async def lifespan(
    scope: object,
    receive: Callable[[], Awaitable[object]],
    send: Callable[[dict[str, str]], Awaitable[None]],
) -> None:
    loop, autoplay = asyncio.get_running_loop(), Autoplay()

    async def spread(table_id: str) -> None:
        autoplay.wake(table_id)
        try:
            await get_channel_layer().group_send(table_id, {"type": "table.changed"})
        except Exception as error:
            log.warning("table %s: pages will learn of a change late: %s", table_id, error)

    # The channel layer is not thread-safe, and a move must never wait for it.
    def on_change(table_id: str, **_signal: Any) -> None:
        asyncio.run_coroutine_threadsafe(spread(table_id), loop)

    await receive()
    changed.connect(on_change)
    sweeping = asyncio.create_task(autoplay.sweep())
    await send({"type": "lifespan.startup.complete"})
    await receive()
    changed.disconnect(on_change)
    sweeping.cancel()
    autoplay.stop()
    for close in closers:
        close()
    await send({"type": "lifespan.shutdown.complete"})
