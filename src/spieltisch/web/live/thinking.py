"""Former names of what is in `pools`."""

from spieltisch.web.live.pools import PEOPLE, REVIEWS
from spieltisch.workers import WorkerPool

thinkers = PEOPLE.workers


def Thinkers(_size: int) -> WorkerPool:  # noqa: N802
    return REVIEWS.workers
