from functools import partial

import pytest

from spieltisch.web.live.pools import ANALYSES, PEOPLE, REVIEWS
from spieltisch.web.plans import analyst
from spieltisch.web.review import analysis, examining
from tests.web.tables import forget_positions


@pytest.fixture(autouse=True)
def _fresh_positions():
    forget_positions()


@pytest.fixture(scope="package", autouse=True)
def _no_workers_left():
    yield
    PEOPLE.workers.close()


@pytest.fixture(autouse=True)
def think(monkeypatch):
    """A board's questions wait until this is called, and are then answered in this process."""
    queued = []
    monkeypatch.setattr(analyst, "_waiting", {})
    monkeypatch.setattr(ANALYSES, "submit", lambda *task: queued.append(partial(*task)))
    monkeypatch.setattr(ANALYSES.workers, "run", lambda _patience, *task: partial(*task)())

    def run(most=100):
        for _turn in range(most):
            if queued:
                queued.pop(0)()

    return run


@pytest.fixture
def slices(monkeypatch):
    """Where each slice of a review began. They are done in this process, one action at a time."""
    starts = []

    def run(patience, function, record, start, found, *seconds):
        if function is examining.outline:
            return function(record, start, found)
        starts.append(start)
        return function(record, start, found, 0)

    monkeypatch.setattr(analysis.analyst, "run", run)
    monkeypatch.setattr(REVIEWS, "submit", lambda *task: None)
    return starts
