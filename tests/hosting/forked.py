"""Commands that start in a blink: each runs in a fork of a process that has done the imports."""

import multiprocessing
import os
import sys
from pathlib import Path
from subprocess import CompletedProcess
from tempfile import TemporaryDirectory

# None of these reads a setting.
IMPORTED = [
    __name__,
    "django.db.backends.postgresql.base",
    "django.db.migrations.executor",
    "django.middleware.csrf",
    "django.shortcuts",
    "django.db.backends.sqlite3.base",
    "filelock",
    "jinja2",
    "markdown_it",
    "pebble",
    "pydantic.main",
    "segno",
    "pytest",
    "spieltisch.catalog",
    "spieltisch.cli",
    "uvicorn",
]


def run(arguments, environment, patience):
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(IMPORTED)
    with TemporaryDirectory() as folder:
        outputs = [Path(folder, name) for name in ("stdout", "stderr")]
        process = context.Process(target=_main, args=(arguments, environment, outputs))
        process.start()
        process.join(patience)
        process.kill()
        return CompletedProcess(arguments, process.exitcode, *map(Path.read_text, outputs))


def _main(arguments, environment, outputs):
    from spieltisch.cli import main

    for descriptor, path in enumerate(outputs, 1):
        os.dup2(os.open(path, os.O_WRONLY | os.O_CREAT), descriptor)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv[1:] = arguments
    main()
