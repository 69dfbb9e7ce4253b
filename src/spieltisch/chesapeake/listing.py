"""18Chesapeake's entry in the catalog."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from spieltisch.chesapeake import interop
from spieltisch.chesapeake.components import BASE_GAME, OFF_THE_RAILS
from spieltisch.chesapeake.game import GAME
from spieltisch.chesapeake.haphazard import Haphazard
from spieltisch.core.encoding import Encoding
from spieltisch.core.judge import AnyJudge
from spieltisch.core.listing import Listing
from spieltisch.core.values import Action


def _bot(level: str, seed: int | None) -> Any:
    from spieltisch.chesapeake.bots import BOTS  # which need the judge, and so NumPy

    return BOTS[level](seed)


def _judge() -> AnyJudge:
    from spieltisch.chesapeake.judge import JUDGE

    return JUDGE


def _appraise(view: Any, actions: Sequence[Action]) -> list[float]:
    """The first action is the one played. Those that the search passes over count as the worst."""
    leads = {line.action: line.lead for line in _judge().search(view, actions[:1], 0.25)}
    return [leads.get(action, min(leads.values())) for action in actions]


def _encoding() -> Encoding:
    from spieltisch.chesapeake.encoding import ENCODING

    return ENCODING


LISTING = Listing(
    GAME,
    bots={"random": Haphazard} | {each: partial(_bot, each) for each in ("easy", "normal", "hard")},
    judge=_judge,
    appraise=_appraise,
    encoding=_encoding,
    read_export=interop.read_export,
    export=interop.export,
    export_titles=(BASE_GAME.title, OFF_THE_RAILS.title),
)
