"""What moves are worth, for the review of a game."""

from collections.abc import Sequence
from statistics import fmean

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import (
    Accept,
    Bid,
    BuyPrivate,
    BuyShare,
    Decline,
    LayTile,
    Pass,
    PlaceStation,
    Run,
    SetPar,
)
from spieltisch.chesapeake.bots import auction
from spieltisch.chesapeake.bots.building.site import Site
from spieltisch.chesapeake.bots.building.stations import station_worth
from spieltisch.chesapeake.bots.building.track import Survey
from spieltisch.chesapeake.bots.foresight import Plan, Trial
from spieltisch.chesapeake.bots.offers import would_accept
from spieltisch.chesapeake.routing import revenue
from spieltisch.chesapeake.state import Auction, OperatingRound, State
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.core.values import Action

PLAYOUTS = 60
"""For all actions together, though each gets at least 6."""
NOISE = 100
"""With futures that disagree by this much, half of a difference is believed."""


def appraise(view: ChesapeakeView, actions: Sequence[Action]) -> list[float]:
    """For legal actions, listed or not: dollars of final worth beside the other players'.

    Only the differences mean anything.
    """
    state, seat = view.state, view.to_act
    assert seat is not None
    if isinstance(state.round, Auction) and not isinstance(actions[0], SetPar):
        return _bids(state, seat, actions)
    building = isinstance(state.round, OperatingRound) and not (state.offer or state.discarding)
    if building and state.turn.step in ("track", "station", "run"):
        return _building(state, actions)
    return _played_out(state, seat, actions)


def _bids(state: State, seat: int, actions: Sequence[Action]) -> list[float]:
    return [
        auction.worth_of(state, seat, action) if isinstance(action, Bid | BuyPrivate) else 0
        for action in actions
    ]


def _building(state: State, actions: Sequence[Action]) -> list[float]:
    site = Site(state)
    survey = Survey(site, lays_ahead=3)

    def worth(action: Action) -> float:
        match action:
            case LayTile():
                return survey.worth(action)
            case PlaceStation():
                return station_worth(site, (action.hex, action.stop), side_effects=True)
            case Run():
                return sum(revenue(state.board, state.phase, route) for route in action.routes)
        return 0

    stake = max(0.1, site.stake(site.corporation))
    rated = {action: worth(action) * stake for action in actions}
    # Buying a private does not use up the step, so it gives nothing away.
    best = max(rated.values())
    return [best if isinstance(action, BuyPrivate) else rated[action] for action in actions]


def _played_out(state: State, seat: int, actions: Sequence[Action]) -> list[float]:
    margins: dict[Action, list[float]] = {}
    futures = range(max(6, PLAYOUTS // len(set(actions))))
    for action in dict.fromkeys(actions):
        after, plan = rules.apply(state, action)[0], [action]
        if after.offer and after.to_act is not None:
            plan.append(Accept() if would_accept(after, after.to_act, after.offer) else Decline())
        # Whoever passes or buys a share has chosen to start nothing, at least for now.
        trial = Trial(state, seat, Plan(tuple(plan), not isinstance(action, Pass | BuyShare)))
        trial.run(futures)
        margins[action] = trial.margins
    # The best of many noisy estimates looks too good, so each is drawn towards the first action's.
    first = margins[actions[0]]

    def believed(action: Action) -> float:
        gaps = [one - other for one, other in zip(margins[action], first, strict=True)]
        mean = fmean(gaps)
        variance = fmean([(gap - mean) ** 2 for gap in gaps]) / (len(gaps) - 1)
        return mean * NOISE**2 / (NOISE**2 + variance)

    return [believed(action) for action in actions]
