import pytest

from spieltisch.workers import WorkerPool


@pytest.fixture
def in_process(monkeypatch):
    """Games are played with no worker process, for tests that are about something else."""
    monkeypatch.setattr(WorkerPool, "run", lambda _pool, _patience, task, *given, **_: task(*given))
