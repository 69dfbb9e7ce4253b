"""Django's ASGI handler, made to hold many requests at little cost."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any, cast

from asgiref.sync import iscoroutinefunction
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.db import close_old_connections, reset_queries
from django.http import HttpResponseBase

from spieltisch.web.common.limits import most_bytes
from spieltisch.web.common.threads import in_thread, pool_of

Receive = Callable[[], Awaitable[Any]]


class Handler(ASGIHandler):
    """Django's own gives every request a thread and a database connection until it ends."""

    def __init__(self) -> None:
        super().__init__()
        # They would cost a trip to a thread that has no connection; `in_thread` does their work.
        for receiver in close_old_connections, reset_queries:
            request_started.disconnect(receiver)

    async def __call__(self, scope: Any, receive: Receive, send: Any) -> None:
        if scope["method"] != "POST":
            await self.handle(scope, _BoundedBody(scope, receive), send)
            return
        # A change goes through even if its sender hangs up, so nothing need watch for that.
        with suppress(RequestAborted), await self.read_body(_BoundedBody(scope, receive)) as body:
            request, refusal = self.create_request(scope, body)
            response = await self.run_get_response(request) if request else refusal
            await self.send_response(cast(HttpResponseBase, response), send)

    def make_view_atomic(self, view: Any) -> Any:
        return view if iscoroutinefunction(view) else in_thread(pool_of(view), view)


class _BoundedBody:
    """Ends a body that is too large at once, and marks the scope for the `limit` middleware."""

    def __init__(self, scope: dict[str, Any], receive: Receive) -> None:
        self._scope, self._receive = scope, receive
        self._room = most_bytes(scope["path"])
        self._declared = int(dict(scope["headers"]).get(b"content-length", 0))

    async def __call__(self) -> Any:
        if "too_large" in self._scope:
            while (message := await self._receive())["type"] != "http.disconnect":
                pass
            return message
        if self._declared <= self._room:
            message = await self._receive()
            self._declared = 0
            self._room -= len(message.get("body", b""))
            if self._room >= 0:
                return message
        self._scope["too_large"] = True
        return {"type": "http.request"}
