import pytest

from spieltisch.web.live.pools import PEOPLE
from spieltisch.web.tables.loading import forget_positions


@pytest.fixture(autouse=True)
def _fresh_positions():
    forget_positions()


@pytest.fixture(scope="package", autouse=True)
def _no_workers_left():
    yield
    PEOPLE.workers.close()
