"""A line of the log for each event."""

from collections.abc import Sequence

from msgspec.structs import asdict

from spieltisch.chesapeake import events
from spieltisch.chesapeake.state import BANK, DISCARDS
from spieltisch.chesapeake.wording.names import (
    hex_name,
    money,
    offered,
    party_name,
    place_name,
    route_name,
    shares,
    tile_name,
    train_name,
)
from spieltisch.core.language import gettext as _
from spieltisch.core.language import gettext_noop, listing
from spieltisch.core.values import Event, phrase

Names = Sequence[str]

_MONEY = ("amount", "capital", "contribution", "cost", "par", "price", "revenue")
_PARTIES = ("buyer", "payee", "payer", "president", "priority", "seat", "seller")


def _fill(message: str, event: Event, players: Names, **more: object) -> str:
    """A message may name any field of its event."""
    fields = asdict(event)
    for name, value in fields.items():
        if name in _MONEY:
            fields[name] = money(value)
        elif name in _PARTIES:
            fields[name] = party_name(value, players)
        elif name in ("train", "trade_in") and value:
            fields[name] = train_name(value)
    return message.format_map(fields | more)


_PLAIN: dict[type[Event], str] = {
    events.AuctionStarted: gettext_noop("Auction: the CV comes with the {cv_corporation}"),
    events.StockRoundStarted: gettext_noop("Stock round {number}"),
    events.OperatingRoundStarted: gettext_noop("Operating round {set}.{number}"),
    events.TurnEnded: gettext_noop("{seat} ends the turn"),
    events.BidPlaced: gettext_noop("{seat} bids {price} for the {private}"),
    events.PrivateDiscounted: gettext_noop("All have passed: the {private} now costs {price}"),
    events.PrivateClosed: gettext_noop("The {private} closes"),
    events.ShareGranted: gettext_noop("{seat} gets one {corporation} share with the {private}"),
    events.ShareRemoved: gettext_noop("{seat} takes one {corporation} pool share out of the game"),
    events.PresidentChanged: gettext_noop("{seat} becomes president of the {corporation}"),
    events.TurnStarted: gettext_noop("{corporation} operates, led by {president}"),
    events.TrainExported: gettext_noop("A {train} is exported"),
    events.TrainDiscarded: gettext_noop("{corporation} discards a {train}"),
    events.PhaseStarted: gettext_noop("Phase {phase} begins"),
    events.BankBroke: gettext_noop("The bank is broken"),
    events.MarketTopped: gettext_noop("{corporation} tops the market: this round is the last"),
    events.WentBankrupt: gettext_noop(
        "{seat} cannot buy the {corporation} a train and is bankrupt"
    ),
}


def _plain(event: Event, players: Names) -> str:
    return _fill(_(_PLAIN[type(event)]), event, players)


for _kind in _PLAIN:
    phrase.register(_kind, _plain)


@phrase.register
def _payment(event: events.Payment, players: Names) -> str:
    match event.purpose:
        case "starting_cash":
            message = _("{payee} starts with {amount}")
        case "income":
            message = _("{payee} collects {amount} from the {subject}")
        case "dividend":
            message = _("{payee} receives a dividend of {amount}")
        case "contribution":
            message = _("{payer} adds {amount} to the treasury of the {payee}")
        case _ if event.payer == BANK:
            message = _("{payee} receives {amount} from the bank")
        case _ if event.payee == BANK:
            message = _("{payer} pays the bank {amount}")
        case _:
            message = _("{payer} pays {amount} to {payee}")
    return _fill(message, event, players)


@phrase.register
def _passed(event: events.Passed, players: Names) -> str:
    message = _("{seat} has no move and passes") if event.automatic else _("{seat} passes")
    return _fill(message, event, players)


@phrase.register
def _contest(event: events.ContestStarted, players: Names) -> str:
    bidders = listing([players[seat] for seat in event.seats])
    return _fill(_("{bidders} compete for the {private}"), event, players, bidders=bidders)


@phrase.register
def _private_bought(event: events.PrivateBought, players: Names) -> str:
    if event.seller != BANK:
        message = _("{buyer} buys the {private} from {seller} for {price}")
    elif event.price:
        message = _("{buyer} buys the {private} for {price}")
    else:
        message = _("{buyer} takes the {private} for nothing")
    return _fill(message, event, players)


@phrase.register
def _started(event: events.CorporationStarted, players: Names) -> str:
    if event.cost:
        message = _("{seat} starts the {corporation} at {par} and pays {cost}")
    else:
        message = _("{seat} sets the par of the {corporation} at {par} and is its president")
    return _fill(message, event, players)


@phrase.register
def _bought(event: events.ShareBought, players: Names) -> str:
    if event.source == "ipo":
        message = _("{seat} buys one {corporation} share from the IPO for {price}")
    else:
        message = _("{seat} buys one {corporation} share from the pool for {price}")
    return _fill(message, event, players)


@phrase.register
def _sold(event: events.SharesSold, players: Names) -> str:
    if event.forced:
        message = _("{seat} has to sell {shares} for {total}")
    else:
        message = _("{seat} sells {shares} for {total}")
    sold, total = shares(event.count, event.corporation), money(event.count * event.price)
    return _fill(message, event, players, shares=sold, total=total)


@phrase.register
def _floated(event: events.Floated, players: Names) -> str:
    if event.pooled:
        message = _("{corporation} floats with {capital}, and {pooled}% goes to the pool")
    else:
        message = _("{corporation} floats with {capital}")
    return _fill(message, event, players)


@phrase.register
def _price_moved(event: events.PriceMoved, players: Names) -> str:
    if event.price == event.previous:
        message = _("{corporation} moves on the market and stays at {price}")
    elif event.cause == "sold_out":
        message = _("{corporation} is sold out and rises from {before} to {price}")
    elif event.price > event.previous:
        message = _("{corporation} rises from {before} to {price}")
    else:
        message = _("{corporation} falls from {before} to {price}")
    return _fill(message, event, players, before=money(event.previous))


@phrase.register
def _step_passed(event: events.StepPassed, players: Names) -> str:
    messages = {
        "track": _("{corporation} is done with track"),
        "station": _("{corporation} places no station"),
        "trains": _("{corporation} is done buying trains"),
    }
    return _fill(messages.get(event.step, _("{corporation} ends its turn")), event, players)


@phrase.register
def _tile_laid(event: events.TileLaid, players: Names) -> str:
    if event.private:
        message = _("{corporation} uses the {private} to lay {tile} on {hex}")
    elif event.towards:
        message = _("{corporation} lays {tile} on {hex} towards {place}")
    elif event.upgrade:
        message = _("{corporation} upgrades {hex} to {tile}")
    else:
        message = _("{corporation} lays {tile} on {hex}")
    tile, goal = tile_name(event.tile, event.rotation), place_name(event.towards or "")
    line = _fill(message, event, players, tile=tile, hex=hex_name(event.hex), place=goal)
    return _at_a_cost(line, event.cost)


@phrase.register
def _station_placed(event: events.StationPlaced, players: Names) -> str:
    if event.home:
        message = _("{corporation} opens its home station in {place}")
    else:
        message = _("{corporation} places a station in {place}")
    return _at_a_cost(_fill(message, event, players, place=place_name(event.hex)), event.cost)


def _at_a_cost(line: str, cost: int) -> str:
    return _("{deed} for {cost}").format(deed=line, cost=money(cost)) if cost else line


@phrase.register
def _ran(event: events.TrainsRan, players: Names) -> str:
    routes = [
        _("{route} for {revenue}").format(route=route_name(route), revenue=money(revenue))
        for route, revenue in zip(event.routes, event.revenues, strict=True)
    ]
    if not routes:
        return _fill(_("{corporation} runs no train"), event, players)
    return _fill(_("{corporation} runs {routes}"), event, players, routes=listing(routes))


@phrase.register
def _paid(event: events.DividendPaid, players: Names) -> str:
    message = _("{corporation} pays out {revenue}, {each} a share")
    return _fill(message, event, players, each=money(event.revenue // 10))


@phrase.register
def _withheld(event: events.RevenueWithheld, players: Names) -> str:
    if event.revenue:
        return _fill(_("{corporation} withholds {revenue}"), event, players)
    return _fill(_("{corporation} has no revenue"), event, players)


@phrase.register
def _train_bought(event: events.TrainBought, players: Names) -> str:
    if event.trade_in:
        message = _("{corporation} trades a {trade_in} and {price} for a {train}")
    elif event.source == BANK:
        message = _("{corporation} buys a {train} for {price}")
    elif event.source == DISCARDS:
        message = _("{corporation} buys a discarded {train} for {price}")
    else:
        message = _("{corporation} buys a {train} from the {source} for {price}")
    return _fill(message, event, players)


@phrase.register
def _rusted(event: events.TrainsRusted, players: Names) -> str:
    if not event.owners:
        return _("The {train}-trains rust").format(train=event.train)
    owners = listing(list(dict.fromkeys(event.owners)))
    return _("The {train}-trains of {owners} rust").format(train=event.train, owners=owners)


@phrase.register
def _offer_made(event: events.OfferMade, players: Names) -> str:
    offer, message = event.offer, _("{buyer} offers {seat} {price} for {item}")
    price, item = money(offer.price), offered(offer)
    return _fill(message, event, players, buyer=offer.buyer, price=price, item=item)


@phrase.register
def _offer_answered(event: events.OfferAnswered, players: Names) -> str:
    message = _("{seat} accepts the offer") if event.accepted else _("{seat} declines the offer")
    return _fill(message, event, players)


@phrase.register
def _ended(event: events.GameEnded, players: Names) -> str:
    return {
        "bank": _("The game ends, since the bank is broken"),
        "bankruptcy": _("The game ends in a bankruptcy"),
        "market": _("The game ends, since a price has topped the market"),
        "stopped": _("The game is stopped early"),
    }[event.reason]
