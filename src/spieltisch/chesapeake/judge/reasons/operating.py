"""What a move in an operating round does."""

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
from spieltisch.chesapeake.components import PRIVATES
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.building.site import Site
from spieltisch.chesapeake.judge.building.stations import blocking_loss
from spieltisch.chesapeake.judge.building.track import Survey
from spieltisch.chesapeake.routing import best_run, revenue
from spieltisch.chesapeake.rules import emergency, market, phases, track
from spieltisch.chesapeake.state import BANK, SHARE, State
from spieltisch.chesapeake.wording.names import money, place_name, train_name
from spieltisch.core.language import gettext as _
from spieltisch.core.values import Action


def explain(appraisal: Appraisal, state: State, action: Action) -> str:
    corporation = state.operating
    match action:
        case LayTile():
            return _tile(Site(state, appraisal.rounds), action)
        case PlaceStation():
            return _station(Site(state, appraisal.rounds), action)
        case BuyTrain():
            return _train(state, action)
        case Pay():
            return _payment(state)
        case Run():
            line = _("This run earns {cash}.")
            cash = sum(revenue(state.board, state.phase, route) for route in action.routes)
        case Withhold():
            line = _("That gives the treasury {cash} towards a train.")
            cash = corporation.treasury + state.turn.revenue
        case BuyPrivate() if state.privates[action.private] == corporation.seat:
            line = _("That moves {cash} from the treasury into the president's pocket.")
            cash = action.price
        case BuyPrivate():
            line = _("The private would bring the treasury {cash} a round.")
            cash = PRIVATES[action.private].income
        case SellShares():
            line, cash = _("The train needs {cash} more."), emergency.shortfall(state)
        case DeclareBankruptcy():
            line, cash = _("The missing {cash} cannot be raised."), emergency.shortfall(state)
        case _:
            return _pass(state)
    return line.format(cash=money(cash))


def _payment(state: State) -> str:
    corporation, prices = state.operating, state.edition.market
    assert corporation.cell is not None
    price = prices.price(market.destination(prices, corporation.cell, "paid"))
    line = _("Paying brings {cash} a share, and the price is then {price}.")
    return line.format(cash=money(state.turn.revenue // SHARE), price=money(price))


def _pass(state: State) -> str:
    treasury, price = state.operating.treasury, phases.cheapest_price(state)
    if state.turn.step == "station" or state.turn.power:
        return _("No city in reach is worth a station now.")
    if state.turn.step == "track":
        done = state.turn.tile_laid
        return _("One tile is enough for now.") if done else _("No tile would earn its keep.")
    if state.turn.step == "privates":
        line = _("The treasury's {cash} is better kept than spent on a private.")
    elif treasury < price:
        line = _("The treasury has {cash}, and the bank's cheapest train costs {price}.")
    else:
        line = _("The treasury's {cash} is better kept than spent on another train now.")
    return line.format(cash=money(treasury), price=money(price))


def _rise(state: State, board: Board, trains: tuple[str, ...] = ()) -> str | None:
    name, owned = state.turn.corporation, state.operating.trains
    before = best_run(state.board, name, owned, state.phase).revenue
    after = best_run(board, name, trains or owned, state.phase).revenue
    line = _("That raises the best run from {before} to {after}.")
    return line.format(before=money(before), after=money(after)) if after > before else None


def _later_rise(site: Site, board: Board) -> str | None:
    state, name = site.state, site.corporation.id
    for train in dict.fromkeys((*site.soon, *site.later)):
        before, after = (
            best_run(b, name, [train], state.phase).revenue for b in (state.board, board)
        )
        if after > before:
            line = _("A {train} could then earn {after} here, up from {before}.")
            return line.format(train=train_name(train), before=money(before), after=money(after))
    return None


def _tile(site: Site, lay: LayTile) -> str:
    if lay.private in track.PAIRS:
        return _("The {private} lays this track for nothing.").format(private=lay.private)
    new = face(lay.hex, lay.tile, lay.rotation)
    board = site.state.board.lay(new)
    if line := _rise(site.state, board) or _later_rise(site, board):
        return line
    if goal := Survey(site, lays_ahead=4).prospect(new)[1]:
        return _("This track heads for {place}.").format(place=place_name(goal))
    return _("It earns nothing yet, but gives the line more ways to grow.")


def _station(site: Site, action: PlaceStation) -> str:
    state, place = site.state, (action.hex, action.stop)
    board = state.board.place(site.corporation.id, place)
    if line := _rise(state, board) or _later_rise(site, board):
        return line
    if blocking_loss(site, place) > 0:
        line = _("The {corporation}'s routes need {place}, and now nobody can shut it out.")
    elif len(board.holders[place]) == board.stop(place).slots:
        line = _("This fills {place}, so others cannot run through.")
    else:
        line = _("A station in {place} will serve longer trains.")
    return line.format(place=place_name(action.hex), corporation=site.corporation.id)


def _train(state: State, action: BuyTrain) -> str:
    buyer, seller = state.operating, state.corporations.get(action.source)
    phase = phases.started_by(state, action.train) if action.source == BANK else None
    rusted = [t.id for t in state.edition.trains if phase and t.rusts_in_phase == phase.id]
    others = [c for c in state.corporations.values() if c.president != buyer.president]
    fleet = [*buyer.trains, action.train]
    if action.trade_in:
        fleet.remove(action.trade_in)
    fleet = [train for train in fleet if train not in rusted]
    if seller and seller.president == buyer.president and action.price > 1:
        line = _("That moves {cash} to the {seller}, towards its next train.")
    elif seller and seller.president == buyer.president:
        line = _("The train moves from the {seller} to the {buyer} for {cash}.")
    elif any(train in rusted for other in others for train in other.trains):
        line = _("This train rusts the other players' {train}-trains.")
    elif not buyer.trains:
        line = _("The {buyer} earns nothing without a train.")
    elif rise := _rise(state, state.board, tuple(fleet)):
        return rise
    elif state.edition.train[action.train].rusts_in_phase is None:
        line = _("This train never rusts.")
    else:
        line = _("It adds nothing to today's run, but brings the later trains closer.")
    return line.format(
        cash=money(action.price), seller=action.source, buyer=buyer.id, train="".join(rusted)
    )
