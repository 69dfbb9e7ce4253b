"""Servers and commands that start in a blink: each is a fork of the process of `nursery.py`.

They read their own settings, but a module that keeps one on import has the usual value, and
`running_first` runs after the imports. A test that depends on either takes a plain `Server`.
"""

import multiprocessing
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import CompletedProcess, TimeoutExpired
from tempfile import TemporaryDirectory

from tests.server import Server, environment_with

_forks = multiprocessing.get_context("forkserver")
_forks.set_forkserver_preload([__name__, "tests.nursery"])


class _Fork:
    """As much of `Popen` as the tests use."""

    def __init__(self, arguments, environment, errors, database=None, static_seconds=0):
        self.args = arguments
        ours, its = _forks.Pipe(duplex=False)
        with ours, its:
            given = arguments, environment_with(environment), its, errors, database, static_seconds
            self._process = _forks.Process(target=_run, args=given)
            self._process.start()
            self.stdout = os.fdopen(os.dup(ours.fileno()))
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise TimeoutExpired(self.args, timeout)
        return self._process.exitcode


def _run(*given):
    from tests import nursery

    nursery.run(*given)


class ForkedServer(Server):
    is_migrated = True
    """Whether a new folder gets a copy of an empty database, which the server need not make."""
    static_seconds = 0
    """For how long a browser may use scripts and styles without asking again."""

    def launch(self, arguments):
        is_given = self.is_migrated and "DATABASE_URL" not in self.environment
        database = self.file if is_given else None
        return _Fork(arguments, self.environment, self.log, database, self.static_seconds)

    def kill(self, how=signal.SIGKILL):
        if how != signal.SIGKILL:
            os.kill(self.process.pid, how)
            self.process.wait(60)
        if self.process:
            super().kill()


def run(arguments, environment, patience):
    with TemporaryDirectory() as folder:
        fork = _Fork(arguments, environment, errors := Path(folder, "stderr"))
        with fork.stdout, ThreadPoolExecutor(1) as reader:
            output = reader.submit(fork.stdout.read)
            try:
                code = fork.wait(patience)
            finally:
                fork.kill()
        return CompletedProcess(arguments, code, output.result(), errors.read_text())
