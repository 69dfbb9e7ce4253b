"""Salamanca and 18Chesapeake as a library. The names here are public; every module is private."""

from spieltisch.analysis.position import analyse
from spieltisch.analysis.review import review
from spieltisch.catalog import bot, load, new
from spieltisch.core.match import Match
from spieltisch.core.refusals import IllegalAction, RecordError
from spieltisch.rl import env, gym_env

__all__ = [
    "IllegalAction",
    "Match",
    "RecordError",
    "analyse",
    "bot",
    "env",
    "gym_env",
    "load",
    "new",
    "review",
]
