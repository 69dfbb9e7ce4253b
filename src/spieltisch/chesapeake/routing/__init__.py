"""Checking a run, and finding the best one."""

from spieltisch.chesapeake.routing import wording as wording
from spieltisch.chesapeake.routing.best import BestRun, best_run
from spieltisch.chesapeake.routing.checks import extended, extensions, has_route, run_refusal
from spieltisch.chesapeake.routing.legs import (
    Leg,
    Route,
    legs_from,
    revenue,
    route_from_legs,
    segments,
)

__all__ = [
    "BestRun",
    "Leg",
    "Route",
    "best_run",
    "extended",
    "extensions",
    "has_route",
    "legs_from",
    "revenue",
    "route_from_legs",
    "run_refusal",
    "segments",
]
