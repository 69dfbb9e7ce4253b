import pytest

from spieltisch.web.live.thinking import thinkers
from spieltisch.web.tables.sitting import forget_positions


@pytest.fixture(autouse=True)
def _fresh_positions():
    forget_positions()


@pytest.fixture(scope="package", autouse=True)
def _no_thinkers_left():
    yield
    thinkers.close()
