"""`make check` leaves these out. Most start programs or replay every recorded game."""

from pathlib import Path

import pytest

SLOW = (
    "arena/test_command.py",
    "browser/",
    "chesapeake/routing/test_best.py",
    "chesapeake/test_captions.py",
    "chesapeake/test_recorded_games.py",
    "hosting/",
    "rl/",
    "third_game/test_table.py",
    "web/screens/test_chesapeake_forced_purchase.py",
    "web/test_command_fuzz.py",
)


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.relative_to(Path(__file__).parent).as_posix().startswith(SLOW):
            item.add_marker(pytest.mark.slow)
