"""A corporation's turn: what stands around each of its steps."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from spieltisch.chesapeake.actions import Pass
from spieltisch.chesapeake.components import CHARTERS
from spieltisch.chesapeake.rules import privates
from spieltisch.chesapeake.state import OperatingRound, Step
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake import log, recent
from spieltisch.web.screens.chesapeake.decisions import offers, run, stations, track, trains
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.situation import Decision, Situation


def decide(now: Situation) -> Decision:
    turn = now.state.turn
    step = "station" if stations.free_one_is_due(now.state) else turn.step
    decision = _STEPS[step](now)
    decision = offers.in_the_making(now) or decision
    marks = decision.marks if decision.marks.focus else replace(decision.marks, focus=_scene(now))
    return replace(decision, context={**_surroundings(now, step), **decision.context}, marks=marks)


def _scene(now: Situation) -> Sequence[str]:
    """Where the corporation has just acted, or else its stations."""
    deed, stations = recent.last_deed(now.view), now.view.stations.get(now.state.operating.id, ())
    return (deed and log.places(deed)) or [hex_id for hex_id, _stop in stations]


def _last_call(now: Situation) -> Decision:
    prompt = now.prompt(
        _("{corporation} ({player}): buy a private, or end the turn"),
        _("{corporation} ({player}) may still buy a private"),
    )
    if not now.deciding:
        return Decision(prompt, "turn")
    leave = now.choice(Pass(), _("End turn"))
    return Decision(prompt, "privates", {"leave": leave}, stage="holdings")


_STEPS: dict[Step, Callable[[Situation], Decision]] = {
    "track": track.decide,
    "station": stations.decide,
    "run": run.decide,
    "dividend": run.dividend,
    "trains": trains.decide,
    "privates": _last_call,
}


def _surroundings(now: Situation, step: Step) -> dict[str, Any]:
    state, corporation = now.state, now.state.operating
    assert isinstance(state.round, OperatingRound)
    placed = len(state.board.stations_of(corporation.id))
    status = TEMPLATES.part(
        "turn/status",
        corporation=corporation,
        stations_left=CHARTERS[corporation.id].station_costs[placed:],
        owned=privates.owned_by(state, corporation.id),
    )
    return {
        "status": status,
        "progress": TEMPLATES.part("turn/progress", step=step, waiting=state.round.waiting),
        "privates": offers.privates_for_sale(now),
    }
