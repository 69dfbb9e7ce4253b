"""The game that the lessons visit. `story.json` is a saved game, made up for them."""

from functools import cache
from importlib.resources import files

import msgspec

from spieltisch.catalog import replay_of
from spieltisch.chesapeake.game import GAME
from spieltisch.core.match import Match, read_action

LEARNER = 0

_RECORD = msgspec.json.decode((files(__package__) / "story.json").read_bytes())
ACTIONS = [read_action(GAME, action) for action in _RECORD["actions"]]


def after(played: int) -> Match:
    return _whole().at(played)


@cache
def _whole() -> Match:
    return replay_of(_RECORD).run()
