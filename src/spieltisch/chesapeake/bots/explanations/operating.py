"""Reasons in an operating round."""

from spieltisch.chesapeake.actions import (
    BuyPrivate,
    BuyTrain,
    DeclareBankruptcy,
    LayTile,
    Pay,
    PlaceStation,
    Run,
    SellShares,
    Withhold,
)
from spieltisch.chesapeake.board import Board, face
from spieltisch.chesapeake.bots.building.site import Site
from spieltisch.chesapeake.bots.building.stations import blocking_loss
from spieltisch.chesapeake.bots.building.track import Survey
from spieltisch.chesapeake.routing import best_run, revenue
from spieltisch.chesapeake.rules import dividends, emergency, phases, track
from spieltisch.chesapeake.state import BANK, State
from spieltisch.chesapeake.wording.names import money, place_name
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action


def explain(state: State, action: Action) -> str:
    corporation = state.operating
    match action:
        case LayTile():
            return _tile(state, action)
        case PlaceStation():
            return _station(state, action)
        case BuyTrain():
            return _train(state, action)
        case Run():
            line = _("No run earns more than this one's {cash}.")
            cash = sum(revenue(state.board, state.phase, route) for route in action.routes)
        case Pay():
            line = _("Paying brings me {cash} and lifts the share price.")
            cash = dividends.payout(corporation, state.turn.revenue).get(corporation.seat, 0)
        case Withhold():
            line = _("That gives the treasury {cash} towards a train.")
            cash = corporation.treasury + state.turn.revenue
        case BuyPrivate():
            line, cash = _("That moves {cash} from the treasury into my pocket."), action.price
        case SellShares():
            line, cash = _("I need {cash} more for the train."), emergency.shortfall(state)
        case DeclareBankruptcy():
            line, cash = _("I cannot raise the missing {cash}."), emergency.shortfall(state)
        case _:
            return _pass(state)
    return line.format(cash=money(cash))


def _pass(state: State) -> str:
    if state.turn.step == "station" or state.turn.power:
        return _("No city in reach is worth a station now.")
    if state.turn.step == "track":
        done = state.turn.tile_laid
        return _("One tile is enough for now.") if done else _("No tile would earn its keep.")
    if state.turn.step == "privates":
        return _("I see no private worth buying with this treasury.")
    if state.operating.treasury < phases.cheapest_price(state):
        return _("The treasury cannot pay for a train from the bank.")
    return _("Another train would not earn its price.")


def _rise(state: State, board: Board, trains: tuple[str, ...] = ()) -> str | None:
    name, owned = state.turn.corporation, state.operating.trains
    before = best_run(state.board, name, owned, state.phase).revenue
    after = best_run(board, name, trains or owned, state.phase).revenue
    line = _("That raises the best run from {before} to {after}.")
    return line.format(before=money(before), after=money(after)) if after > before else None


def _tile(state: State, lay: LayTile) -> str:
    new = face(lay.hex, lay.tile, lay.rotation)
    board, survey = state.board.lay(new), Survey(Site(state), lays_ahead=4)
    if lay.private in track.PAIRS:
        return _("The {private} lays this track for nothing.").format(private=lay.private)
    if line := _rise(state, board):
        return line
    if survey.site.income(board) > survey.site.income(state.board):
        return _("That prepares a better route for the trains to come.")
    if goal := survey.prospect(new)[1]:
        return _("This track heads for {place}.").format(place=place_name(goal))
    return _("It earns nothing yet, but gives the line more ways to grow.")


def _station(state: State, action: PlaceStation) -> str:
    place = (action.hex, action.stop)
    if line := _rise(state, state.board.place(state.turn.corporation, place)):
        return line
    if blocking_loss(Site(state), place) > 0:
        line = _("My routes need {place}, and now nobody can shut me out.")
    elif len(state.board.holders.get(place, ())) + 1 == state.board.stop(place).slots:
        line = _("This fills {place}, so others cannot run through.")
    else:
        line = _("A station in {place} will serve longer trains.")
    return line.format(place=place_name(action.hex))


def _train(state: State, action: BuyTrain) -> str:
    buyer, seller = state.operating, state.corporations.get(action.source)
    phase = phases.started_by(state, action.train) if action.source == BANK else None
    rusted = [t.id for t in state.edition.trains if phase and t.rusts_in_phase == phase.id]
    others = [c for c in state.corporations.values() if c.president != buyer.president]
    fleet = [*buyer.trains, action.train]
    if action.trade_in:
        fleet.remove(action.trade_in)
    if seller and action.price > 1:
        line = _("That moves {cash} to the {seller}, towards its next train.")
    elif seller:
        line = _("The {seller} can spare this train, and the {buyer} can use it.")
    elif not buyer.trains:
        line = _("The {buyer} earns nothing without a train.")
    elif any(train in rusted for other in others for train in other.trains):
        line = _("This train rusts my rivals' {train}-trains.")
    elif state.edition.train[action.train].rusts_in_phase is None:
        line = _("This train never rusts.")
    else:
        line = _rise(state, state.board, tuple(fleet)) or _("It will run once the track is ready.")
    return line.format(
        cash=money(action.price), seller=action.source, buyer=buyer.id, train="".join(rusted)
    )
