"""`spieltisch serve` in a process of its own, on a free port of this machine."""

import os
import subprocess
import sys

SETTINGS = ("SPIELTISCH_", "DATABASE_URL", "REDIS_URL")


def environment_with(settings):
    """Without whatever points to a developer's own tables."""
    own = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
    own.pop("PYTHONDONTWRITEBYTECODE", None)  # or every start compiles the package again
    return own | settings


def painted(page, update):
    """A page as its script leaves it after an update."""
    regions = page["regions"] | update["regions"]
    regions["log"] = regions.get("log", "").replace("</ol>", f"{update['newLines']}</ol>")
    return page | update | {"regions": regions, "sent": set(update["regions"])}


class Server:
    def __init__(self, data, *options, **environment):
        self.data, self.options = data, options
        self.environment = {"SPIELTISCH_BOT_PACE": "0", **environment}
        self.environment["XDG_DATA_HOME"] = str(data)  # its data folder on PostgreSQL
        self.file = data / "tables.sqlite3"
        self.log = data.with_suffix(".log")
        self.port = 0
        self.process = None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """After a stop, it comes back on the same port."""
        command = ["serve", "--port", str(self.port)]
        if "DATABASE_URL" not in self.environment:
            command += ["--data", str(self.data)]
        self.process = self.launch([*command, *self.options])
        greeting = self.process.stdout.readline()
        assert "http://127.0.0.1:" in greeting, self.log.read_text()
        self.port = int(greeting.strip().rstrip("/").rpartition(":")[2])
        return self

    def launch(self, arguments):
        with self.log.open("a") as log:
            return subprocess.Popen(
                [sys.executable, "-m", "spieltisch", *arguments],
                env=environment_with(self.environment),
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
            )

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_exception):
        self.stop()
