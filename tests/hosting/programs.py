"""PostgreSQL, Redis and nginx, each started for the tests alone."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import psutil
import psycopg

from tests.hosting.remote import eventually


class PostgreSQL:
    def __enter__(self):
        # A socket's path must be short, which pytest's folders are not.
        self._folder = TemporaryDirectory(dir="/tmp")
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.getuid() == 0 else None
        if self._user:
            shutil.chown(self._folder.name, self._user)
        self._control("init", "-o", "--no-sync --auth=trust --username=postgres --encoding=UTF8")
        self.start()
        return self

    def __exit__(self, *_exception):
        self.stop()
        self._folder.cleanup()

    def start(self):
        options = f"-k {self._folder.name} -c listen_addresses= -c fsync=off"
        self._control("start", "-l", "log", "-o", options)

    def stop(self):
        self._control("stop", "-m", "immediate")

    def create(self, name, how=""):
        """Gives the new database's URL."""
        with psycopg.connect(host=self._folder.name, user="postgres", autocommit=True) as database:
            database.execute(f"CREATE DATABASE {name} {how}")
        return f"postgresql://postgres@{quote(self._folder.name, safe='')}/{name}"

    @contextmanager
    def frozen(self):
        pid = Path(self._folder.name, "data/postmaster.pid").read_text().split()[0]
        (first := psutil.Process(int(pid))).suspend()
        try:
            for process in first.children():
                process.suspend()
            yield
        finally:
            for process in *first.children(), first:
                process.resume()

    def _control(self, *arguments):
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"))
        subprocess.run(
            [shutil.which("pg_ctl") or debians[-1], "-s", "-D", "data", *arguments],
            cwd=self._folder.name,
            user=self._user,
            env=os.environ | {"LC_ALL": "C"},
            check=True,
        )


@contextmanager
def nginx(folder, upstream, block):
    """Serves that block on loopback and gives its URL. `upstream` is a name and a port."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; error_log error.log info; events {{}}
        http {{
            access_log access.log; {" ".join(f"{kind}_temp_path {kind};" for kind in kinds)}
            upstream {upstream[0]} {{ server 127.0.0.1:{upstream[1]}; }}
            server {{ listen 127.0.0.1:{port}; {block} }}
        }}""")
    program = shutil.which("nginx") or "/usr/sbin/nginx"
    with subprocess.Popen(
        [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    ) as process:
        try:
            eventually(lambda: (folder / "nginx.pid").exists() or process.poll() is not None)
            yield f"http://127.0.0.1:{port}"
        finally:
            process.kill()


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

    def call(self, *words):
        subprocess.run(["redis-cli", "-s", self._socket, *words], check=True, capture_output=True)

    def kill(self):
        self._process.kill()
        self._process.wait()
        self._socket.unlink(missing_ok=True)
