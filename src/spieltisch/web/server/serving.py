"""The listening socket, the addresses that lead to it, and uvicorn."""

import gc
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from ipaddress import IPv4Address, IPv4Network

import psutil
import uvicorn
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from spieltisch.web.common.limits import MOST_HEADER_BYTES, MOST_SOCKET_BYTES
from spieltisch.web.database.health import health
from spieltisch.web.live.hub import hub

# What home routers hand out comes first; containers and VPNs tend to use the rest.
HOME_NETWORKS = (IPv4Network("192.168.0.0/16"), IPv4Network("10.0.0.0/8"))
OPEN_FILES = 10_000


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server(
        (host, port), family=family, backlog=2048, dualstack_ipv6=host == "::"
    )
    # Connections inherit this. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def network_addresses() -> list[str]:
    """This machine's, the likeliest first, read from its interfaces."""
    working = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda address: [address not in network for network in HOME_NETWORKS])
    return [str(address) for address in found if not (address.is_loopback or address.is_link_local)]


class _Http(HttpToolsProtocol):
    """httptools itself would collect headers without end."""

    _collected = 0

    def data_received(self, data: bytes) -> None:
        self._collected += len(data)
        super().data_received(data)
        if self._collected > MOST_HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        self._collected = 0
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._collected = 0
        super().on_body(body)


class Server(uvicorn.Server):
    def __init__(self, greet: Callable[[], None]) -> None:
        """`greet` is called when a stop would be orderly and requests are about to be served."""
        config = uvicorn.Config(
            "spieltisch.web.server.asgi:application",
            lifespan="on",
            http=_Http,
            log_config=None,
            access_log=False,
            server_header=False,
            timeout_keep_alive=75,  # longer than a proxy's, so that it is the proxy that closes
            timeout_graceful_shutdown=5,
            ws="websockets-sansio",
            ws_per_message_deflate=False,  # packing a board would hold up every other table
            ws_ping_interval=60,  # a page that is in use watches the line itself
            ws_max_size=MOST_SOCKET_BYTES,
        )
        config.load()
        super().__init__(config)
        self._greet = greet
        self._while_serving = AsyncExitStack()
        # A closed terminal is an orderly stop too, except under nohup.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            signal.signal(signal.SIGHUP, self.handle_exit)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        _allow_many_sockets()
        # A collection stops every table, so keep the young ones short and the full ones rare.
        gc.freeze()
        gc.set_threshold(2_000, 4, 100)
        await self._while_serving.enter_async_context(health.watching())
        self._greet()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        hub.close()
        async with self._while_serving:
            await super().shutdown(sockets)


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        usual, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = OPEN_FILES if most == resource.RLIM_INFINITY else min(OPEN_FILES, most)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(usual, wanted), most))
