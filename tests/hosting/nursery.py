"""A server that starts in a blink: `serve` runs in a fork of a process that has imported it."""

import gc
import os
import signal
import subprocess
import sys
from pathlib import Path

from tests.server import Server, environment_with


class ForkedServer(Server):
    def __enter__(self):
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", __name__, self.data],
                env=environment_with(self.environment),
                cwd=Path(__file__).parents[2],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        self.pid = None
        return self

    def __exit__(self, *_exception):
        self.kill()
        self.process.communicate()

    def start(self):
        print(self.port, file=self.process.stdin, flush=True)
        self.pid = int(self._line_with("pid").split()[1])
        self.port = int(self._line_with("http://").strip("/\n").rpartition(":")[2])
        return self

    def kill(self, how=signal.SIGKILL):
        if self.pid:
            os.kill(self.pid, how)
            self.pid = None
            self._line_with("gone")

    def _line_with(self, word):
        line = next((line for line in self.process.stdout if word in line), None)
        assert line, self.log.read_text()
        return line


def fork_for_each_port(data):
    from importlib import import_module

    from spieltisch.cli import app
    from spieltisch.web.server.startup import configure

    configure(Path(data))
    import_module("spieltisch.web.server.urls")
    import_module("spieltisch.web.server.serving").Server(print)  # which imports the rest
    for module in "uvloop", "uvicorn.loops.auto", "django.db.backends.sqlite3.base":
        import_module(module)
    gc.freeze()
    for port in sys.stdin:
        if not os.fork():
            for stop in signal.SIGINT, signal.SIGHUP:  # the tests may have been told to ignore them
                signal.signal(stop, signal.SIG_DFL)
            print("pid", os.getpid(), flush=True)
            app(["serve", "--port", port.strip(), "--data", data])
        os.wait()
        print("gone", flush=True)


if __name__ == "__main__":
    fork_for_each_port(sys.argv[1])
