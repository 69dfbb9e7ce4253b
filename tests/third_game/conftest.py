from unittest.mock import patch

import pytest

from spieltisch import catalog
from tests.third_game.game import LISTING


@pytest.fixture
def tricks():
    """Registered for one test."""
    with patch.dict(catalog.GAMES), patch.dict(catalog.SAMPLERS):
        catalog.register(LISTING)
        yield LISTING
