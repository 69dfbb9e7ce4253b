"""`spieltisch serve` in a process of its own, on a free port of this machine."""

import os
import subprocess
import sys


class Server:
    def __init__(self, data, **environment):
        self.data = data
        self.environment = {"SPIELTISCH_BOT_PACE": "0", **environment}
        self.log = data.with_suffix(".log")
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """After a stop, it comes back on the same port."""
        command = ["-m", "spieltisch", "serve", "--port", str(self.port), "--data", str(self.data)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, *command],
                env=os.environ | self.environment,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )
        greeting = self.process.stdout.readline()
        assert "http://127.0.0.1:" in greeting, self.log.read_text()
        self.port = int(greeting.strip().rstrip("/").rpartition(":")[2])
        return self

    def stop(self):
        self.process.terminate()
        self.process.wait(20)
        self.process.stdout.close()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_exception):
        self.stop()
