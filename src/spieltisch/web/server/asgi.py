"""The whole server as one ASGI application. Import it after `startup.prepare`."""

import re
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from servestatic import ServeStaticASGI

from spieltisch.web.live.lifespan import lifespan
from spieltisch.web.pages.table.socket import Receive, Send, serve_socket
from spieltisch.web.screens.registry import screen_for, shown_games
from spieltisch.web.server.handler import Handler

pages = ServeStaticASGI(Handler(), max_age=0)
for owner in (
    *(Path(app.path) for app in apps.get_app_configs()),
    *(screen_for(game).folder for game in shown_games()),
):
    if (owner / "static").is_dir():
        pages.add_files(owner / "static", prefix=settings.STATIC_URL)


async def application(scope: dict[str, Any], receive: Receive, send: Send) -> None:
    if scope["type"] == "http":
        await pages(scope, receive, send)
    elif scope["type"] == "lifespan":
        await lifespan(receive, send)
    elif route := re.fullmatch(r"/t/([-\w]{1,32})/socket", scope["path"], re.ASCII):
        await serve_socket(route[1], scope, receive, send)
    else:
        await send({"type": "websocket.close"})
