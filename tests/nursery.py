"""The process that `forked.py` forks. It imports, migrates and compiles once for them all."""

import gc
import os
import signal
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

import servestatic
from django.conf import settings
from django.db import connections
from django.utils.functional import empty

from spieltisch import cli
from spieltisch.web.server.startup import prepare
from tests.server import environment_with

IMPORTED = (
    "pytest",  # whose script multiprocessing runs again in each fork
    "spieltisch.__main__",
    "spieltisch.web.database.postgresql.base",
    "spieltisch.web.live.lifespan",
    "spieltisch.web.server.handler",
    "spieltisch.web.server.middleware",
    "spieltisch.web.server.serving",
    "spieltisch.web.server.urls",
    "uvicorn.lifespan.on",
    "uvicorn.loops.auto",
    "uvicorn.protocols.http.h11_impl",
    "uvicorn.protocols.websockets.websockets_sansio_impl",
    "uvloop",
)


def _take_on(environment):
    os.environ.clear()
    os.environ.update(environment)


def _empty_database():
    with TemporaryDirectory() as folder:
        prepare(Path(folder))
        return settings.SQLITE_FILE.read_bytes()


def _compile_templates():
    from spieltisch.web.markup.jinja import _environments
    from spieltisch.web.screens.registry import screen_for, shown_games

    for game in shown_games():
        screen_for(game)
    for environment in _environments.values():
        for name in environment.loader.loaders[0].list_templates():
            environment.get_template(name)


def _forget_settings():
    from spieltisch.web.alerts.services import allowed_services

    del sys.modules[os.environ["DJANGO_SETTINGS_MODULE"]]
    settings._wrapped = empty
    vars(connections).clear()
    connections.__init__()
    allowed_services.cache_clear()


def run(arguments, environment, output, errors, database, static_seconds):
    """In the fork, as `python -m spieltisch`."""
    os.dup2(output.fileno(), 1)
    sys.stdout = os.fdopen(1, "w")
    os.dup2(os.open(errors, os.O_WRONLY | os.O_CREAT | os.O_APPEND), 2)
    signal.signal(signal.SIGINT, signal.default_int_handler)  # the tests may be ignoring these
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
    _take_on(environment)
    sys.modules["spieltisch.web.live.relay"].relay.__init__()  # for a name of its own
    if database and not database.parent.exists():
        database.parent.mkdir(mode=0o700)
        database.touch(mode=0o600)
        database.write_bytes(EMPTY_DATABASE)
    if static_seconds:
        usual = servestatic.ServeStaticASGI
        servestatic.ServeStaticASGI = lambda *given, **options: usual(
            *given, **options | {"max_age": static_seconds}
        )
    first = Path(environment.get("PYTHONPATH", "").split(os.pathsep)[0], "sitecustomize.py")
    if first.exists():
        exec(first.read_text(), {"__file__": str(first)})
    sys.modules["__main__"] = sys.modules["spieltisch.__main__"]  # or its workers import pytest
    sys.argv[1:] = arguments
    cli.main()


sys.dont_write_bytecode = False
_take_on(environment_with({}))
EMPTY_DATABASE = _empty_database()
for module in IMPORTED:
    import_module(module)
_compile_templates()
_forget_settings()
gc.freeze()
