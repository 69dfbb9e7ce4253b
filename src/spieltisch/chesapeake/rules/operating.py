"""A corporation's turn (C43): its steps, and what belongs to each.

A turn stops exactly where 18xx.games stops, so that records translate one action at a time.
"""

from itertools import pairwise

from spieltisch.chesapeake.actions import (
    BuyPrivate,
    BuyTrain,
    DeclareBankruptcy,
    LayTile,
    Pass,
    Pay,
    PlaceStation,
    Run,
    SellShares,
    Withhold,
)
from spieltisch.chesapeake.events import OfferAnswered, OfferMade, StepPassed
from spieltisch.chesapeake.rules import (
    dividends,
    emergency,
    offers,
    privates,
    sequence,
    stations,
    track,
    trains,
)
from spieltisch.chesapeake.rules.reasons import Reason
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.state import BANK, DISCARDS, Offer, State, Step
from spieltisch.core.refusals import Refusal, refuse
from spieltisch.core.values import Action

STEPS: tuple[Step, ...] = ("track", "station", "run", "dividend", "trains", "privates")
_NEXT_STEP = dict(pairwise(STEPS))
_STEP_OF: dict[type[Action], Step] = {
    LayTile: "track",
    PlaceStation: "station",
    Run: "run",
    Pay: "dividend",
    Withhold: "dividend",
    BuyTrain: "trains",
}


def _stops_at(state: State, step: Step) -> bool:
    match step:
        case "track":
            turn = state.turn
            return not turn.tile_laid or bool(turn.power) or track.could_lay_pair(state)
        case "station":
            return bool(stations.sites(state))
        case "run":
            return dividends.can_run(state)
        case "dividend":
            return state.turn.revenue > 0
        case "trains":
            return trains.could_buy(state) or emergency.must_buy(state)
        case "privates":
            return bool(privates.affordable(state))


def seek_decider(t: Transition) -> int | None:
    """Go past the steps with no choice. None when the turn is over."""
    while not _stops_at(t.state, step := t.state.turn.step):
        if step == "privates":
            return None
        if step == "dividend":
            dividends.withhold(t)  # C70
        else:
            t.update_turn(step=_NEXT_STEP[step])
    return t.state.operating.seat


def legal_actions(state: State, seat: int) -> list[Action]:
    power = state.turn.power
    if power in track.PAIRS:
        return list(track.power_lays(state))
    if power:
        return [stations.free_station(power), Pass()]
    actions = _step_actions(state)
    actions += privates.purchases(state)
    if not _pass_refusal(state):
        actions.append(Pass())
    return actions


def _step_actions(state: State) -> list[Action]:
    match state.turn.step:
        case "track":
            return [*track.normal_lays(state), *track.power_lays(state)]
        case "station":
            return [PlaceStation(*site) for site in stations.sites(state)]
        case "run":
            return [dividends.best(state)]
        case "dividend":
            return [Pay(), Withhold()]
        case "trains" if emergency.must_buy(state):
            last_resort = [] if emergency.bankruptcy_refusal(state) else [DeclareBankruptcy()]
            return [*trains.purchases(state), *emergency.sales(state), *last_resort]
        case "trains":
            return list(trains.purchases(state))
        case "privates":
            return []


def refusal(state: State, seat: int, action: Action, imported: bool = False) -> Refusal | None:
    turn = state.turn
    if turn.power:
        return _power_refusal(state, action, turn.power)
    if _STEP_OF.get(type(action), turn.step) != turn.step:
        return _step_refusal(state, action)
    match action:
        case Pass():
            return _pass_refusal(state)
        case LayTile():
            return track.refusal(state, action)
        case Run():
            return dividends.refusal(state, action)
        case Pay() | Withhold():
            return None
        case BuyTrain():
            return trains.purchase_refusal(state, action)
        case PlaceStation():
            return stations.refusal(state, action)
        case BuyPrivate():
            return privates.purchase_refusal(state, action)
        case SellShares():
            return emergency.sale_refusal(state, action, imported)
        case DeclareBankruptcy():
            return emergency.bankruptcy_refusal(state)
    return refuse("C43", Reason.NOT_IN_OPERATING_ROUND)


def _step_refusal(state: State, action: Action) -> Refusal:
    """The step is not this action's. Name the deeper reason, if there is one."""
    turn = state.turn
    wrong_step = refuse("C43", Reason.WRONG_STEP, corporation=turn.corporation, step=turn.step)
    match action:
        case LayTile(private=str(private)):
            refused = track.ownership_refusal(state, private)
            return refused or Refusal("C57", wrong_step.reason, wrong_step.facts)
        case PlaceStation(private=None):
            return stations.marker_refusal(state) or wrong_step
        case PlaceStation():
            return refuse("C59", Reason.NO_FREE_STATION)
        case BuyTrain(trade_in=None) if trains.at_limit(state):
            return trains.limit_refusal(state)
    return wrong_step


def _power_refusal(state: State, action: Action, private: str) -> Refusal | None:
    """Nothing may interrupt a power (C56)."""
    if private in track.PAIRS:
        if isinstance(action, LayTile) and action.private == private:
            return track.refusal(state, action)
        return refuse("C58", Reason.SECOND_TILE_FIRST, private=private)
    free = stations.free_station(private)
    if action in (free, PlaceStation(free.hex, free.stop), Pass()):
        return None
    return refuse("C59", Reason.FREE_STATION_FIRST, hex=free.hex)


def _pass_refusal(state: State) -> Refusal | None:
    turn = state.turn
    if turn.step == "run":
        return refuse("C68", Reason.MUST_RUN)
    if turn.step == "dividend":
        return refuse("C69", Reason.MUST_DECLARE)
    if turn.step == "trains" and emergency.must_buy(state):
        return refuse("C78", Reason.MUST_BUY_TRAIN, corporation=turn.corporation)
    return None


def play(t: Transition, seat: int, action: Action) -> None:
    match action:
        case Pass():
            _pass(t)
        case LayTile():
            track.lay(t, action)
        case Run():
            dividends.run(t, action)
        case Pay():
            dividends.pay(t)
        case Withhold():
            dividends.withhold(t)
        case BuyTrain() if action.source in (BANK, DISCARDS):
            trains.buy(t, action.train, action.price, action.source, action.trade_in)
        case BuyTrain():
            _make_offer(t, seat, trains.offer_of(t.state, action))
        case PlaceStation():
            stations.place(t, action)
        case BuyPrivate():
            _make_offer(t, seat, privates.offer_of(t.state, action))
        case SellShares():
            emergency.sell(t, action)
        case DeclareBankruptcy():
            emergency.go_bankrupt(t)


def _pass(t: Transition) -> None:
    turn = t.state.turn
    t.emit(StepPassed(turn.corporation, "station" if turn.power else turn.step))
    if turn.power:
        t.update_turn(power=None)
    elif turn.step == "privates":
        sequence.next_turn(t)
    else:
        t.update_turn(step=_NEXT_STEP[turn.step])


def _make_offer(t: Transition, seat: int, offer: Offer) -> None:
    asked = offers.asked(t.state, offer)
    if asked == seat:
        _close_deal(t, offer)
    else:
        t.update(offer=offer)
        t.emit(OfferMade(offer, asked))


def answer(t: Transition, seat: int, offer: Offer, accepted: bool) -> None:
    t.emit(OfferAnswered(offer, seat, accepted))
    t.update(offer=None)
    if accepted:
        _close_deal(t, offer)
    else:
        kept = (
            o for o in t.state.turn.declined if (o.item, o.seller) != (offer.item, offer.seller)
        )
        t.update_turn(declined=(*kept, offer))


def _close_deal(t: Transition, offer: Offer) -> None:
    if offer.kind == "private":
        privates.hand_over(t, offer)
    else:
        trains.buy(t, offer.item, offer.price, str(offer.seller))
