"""Keeping NumPy's matrix products on one thread."""

from contextlib import AbstractContextManager
from functools import cache
from typing import Any

import numpy  # noqa: F401 (the controller finds only libraries that are loaded)
from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)


def one_thread() -> AbstractContextManager[Any]:
    """A judge's products are so small that more threads only spin, on cores that others need."""
    limit: AbstractContextManager[Any] = _controller().limit(limits=1, user_api="blas")
    return limit
