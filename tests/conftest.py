import gc
import os
import sys
from pathlib import Path

import pytest

pytest.register_assert_rewrite("tests.web.screens.forced_purchases")
sys.dont_write_bytecode = False  # or each worker and each program compiles everything again
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # idle ones spin in every new process
gc.set_threshold(50_000, 20, 100)

# `make check` leaves these out. Most start programs or replay every recorded game.
SLOW = (
    "arena/test_command.py",
    "browser/",
    "chesapeake/routing/test_best.py",
    "chesapeake/test_captions.py",
    "chesapeake/test_recorded_games.py",
    "hosting/",
    "rl/",
    "third_game/test_table.py",
    "web/test_command_fuzz.py",
)
# These wait much, and a file of them takes long. The rest then keeps the cores busy to the end.
FIRST = ("hosting/", "browser/")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    """Also undoes the order of pytest-django, which would set a file's servers up twice."""
    places = {}
    for number, item in enumerate(items):
        name = item.path.relative_to(Path(__file__).parent).as_posix()
        places.setdefault(item.path, (not name.startswith(FIRST), number))
        if name.startswith(SLOW):
            item.add_marker(pytest.mark.slow)
    yield
    items.sort(key=lambda item: places[item.path])  # within a file, pytest groups by fixture
    gc.freeze()
