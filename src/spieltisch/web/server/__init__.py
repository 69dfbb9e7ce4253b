"""The process that serves: ASGI, routes, and what every request passes through."""
