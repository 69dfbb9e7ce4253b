"""The recorded games and boards that are kept beside the repository, in `../shared`."""

import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parent.parent.parent / "shared"


def shared(path):
    """That file or folder. Without it a test is skipped, or fails under CI."""
    if not SHARED.is_dir():
        if os.environ.get("CI"):
            pytest.fail("CI needs the recorded games in ../shared")
        pytest.skip("the recorded games in ../shared are not here")
    return SHARED / path


def each_shared(pattern):
    """Paths to parametrize with and hand to `shared`, which reports an absent folder."""
    return sorted(path.relative_to(SHARED).as_posix() for path in SHARED.glob(pattern)) or [pattern]
