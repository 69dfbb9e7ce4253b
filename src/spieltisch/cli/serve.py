import socket
from typing import Annotated

import typer

from spieltisch.cli.common import DataFolder, fail


def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 lets other devices join.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 8000,
    data: DataFolder = None,
) -> None:
    """Start the table and print its address."""
    import uvicorn

    from spieltisch.web.startup import prepare

    prepare(data)
    try:
        listener = socket.create_server((host, port), backlog=2048)
    except OSError as error:
        fail(f"Cannot listen on {host}, port {port}: {error.strerror}")
    config = uvicorn.Config("spieltisch.web.asgi:application", log_config=None, access_log=False)
    config.load()
    print(f"Spieltisch is at http://{host}:{listener.getsockname()[1]}/", flush=True)
    uvicorn.Server(config).run([listener])
