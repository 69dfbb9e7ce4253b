"""The whole server as one ASGI application. Import it after `startup.prepare`."""

from pathlib import Path

from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware
from django.apps import apps
from django.conf import settings
from django.urls import path
from servestatic import ServeStaticASGI

from spieltisch.web.handler import Handler
from spieltisch.web.live.lifespan import lifespan
from spieltisch.web.live.sockets import TableSocket

pages = ServeStaticASGI(Handler(), max_age=0)
for app in apps.get_app_configs():
    if (folder := Path(app.path, "static")).is_dir():
        pages.add_files(folder, prefix=settings.STATIC_URL)

sockets = CookieMiddleware(URLRouter([path("t/<slug:table_id>/socket", TableSocket.as_asgi())]))

application = ProtocolTypeRouter({"http": pages, "websocket": sockets, "lifespan": lifespan})
