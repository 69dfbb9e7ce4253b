import errno
import sys
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated

import typer

from spieltisch.cli.common import DataFolder, fail
from spieltisch.cli.database import database_in

ADVICE = {
    errno.EADDRINUSE: "it is in use. Is Spieltisch running already? Choose another with --port.",
    errno.EACCES: "that is not allowed. Choose one above 1023 with --port.",
    errno.EADDRNOTAVAIL: "that is not an address of this machine. Try --host 0.0.0.0.",
}


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other devices join.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: DataFolder = None,
) -> None:
    """Start the table and print its address."""
    with database_in(data):
        from django.db import connection

        from spieltisch.web.database.startup import bring_up_to_date
        from spieltisch.web.players.keys import adopt_secret_key
        from spieltisch.web.server.serving import Server, listen

        try:
            listener = listen(host, port)
        except (OSError, TypeError) as error:  # the latter for a name that cannot be encoded
            reason = ADVICE.get(getattr(error, "errno", 0), "that is not a usable address.")
            fail(f"Cannot listen on {host}, port {port}: {reason}")
        bring_up_to_date()
        adopt_secret_key()
        connection.close()
        with suppress(KeyboardInterrupt):
            Server(lambda: _greet(*listener.getsockname()[:2])).run([listener])


def _greet(host: str, port: int) -> None:
    from django.conf import settings

    from spieltisch.web.server.serving import network_addresses
    from spieltisch.web.server.startup import note_address

    bound = ip_address(host)
    own = _url("127.0.0.1" if bound.is_unspecified else host, port)
    if settings.PUBLIC_ADDRESS:
        public = [settings.PUBLIC_ADDRESS]
    elif bound.is_unspecified:
        public = [_url(address, port) for address in network_addresses()]
    else:
        public = [] if bound.is_loopback else [own]
    settings.PUBLIC_ADDRESS = public[0] if public else ""
    note_address(settings.PUBLIC_ADDRESS or own)

    print(f"Spieltisch is at {own}/")
    if public:
        print("Others reach it at", " or ".join(f"{address}/" for address in public))
        _print_qr_code(f"{public[0]}/")
    elif bound.is_loopback:
        print("Only this computer can reach it; --host 0.0.0.0 lets other devices join.")
    else:
        print("This computer is on no network, so no other device can reach it.")
    print("Ctrl-C stops it. Every move is saved.", flush=True)


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _print_qr_code(address: str) -> None:
    import segno

    has_half_blocks = sys.stdout.encoding.lower() == "utf-8"
    segno.make(address, error="l").terminal(sys.stdout, border=2, compact=has_half_blocks)
