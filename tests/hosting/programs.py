"""PostgreSQL and Redis, each started for the tests alone and reached through a socket file."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import psycopg

from tests.hosting.remote import eventually


@contextmanager
def postgresql():
    """Gives a function that makes a database and returns its URL."""
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
    pg_ctl = shutil.which("pg_ctl") or debians[-1]
    # PostgreSQL refuses to run as root.
    user = "nobody" if os.getuid() == 0 else None
    # A socket's path must be short, which pytest's folders are not.
    with TemporaryDirectory(dir="/tmp") as folder:
        if user:
            shutil.chown(folder, user)

        def control(*arguments):
            subprocess.run(
                [pg_ctl, "-s", "-D", "data", *arguments],
                cwd=folder,
                user=user,
                env=os.environ | {"LC_ALL": "C"},
                check=True,
            )

        def create(name):
            with psycopg.connect(host=folder, user="postgres", autocommit=True) as connection:
                connection.execute(f"CREATE DATABASE {name}")
            return f"postgresql://postgres@{quote(folder, safe='')}/{name}"

        control("init", "-o", "--no-sync --auth=trust --username=postgres --encoding=UTF8")
        control("start", "-l", "log", "-o", f"-k {folder} -c listen_addresses=")
        try:
            yield create
        finally:
            control("stop", "-m", "immediate")


class Redis:
    def __enter__(self):
        self._folder = TemporaryDirectory(dir="/tmp")
        self._socket = Path(self._folder.name, "socket")
        self.url = f"unix://{self._socket}"
        self.start()
        return self

    def __exit__(self, *_exception):
        self.kill()
        self._folder.cleanup()

    def start(self):
        self._process = subprocess.Popen(
            ["redis-server", "--port", "0", "--unixsocket", self._socket, "--save", ""],
            cwd=self._folder.name,
            stdout=subprocess.DEVNULL,
        )
        eventually(self._socket.exists)

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._socket.unlink(missing_ok=True)
