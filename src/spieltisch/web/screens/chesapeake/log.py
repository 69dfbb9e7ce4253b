"""Events as lines of the log, and the money that they move."""

from collections.abc import Sequence

from spieltisch.chesapeake import events
from spieltisch.chesapeake.actions import Bid, BuyPrivate, LayTile, PlaceStation, Run
from spieltisch.chesapeake.components import CHARTERS, PRIVATES
from spieltisch.chesapeake.state import BANK, GameOver, Party
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.chesapeake.wording.names import money, party_name, place_name, train_name
from spieltisch.core.language import gettext as _
from spieltisch.core.language import gettext_noop
from spieltisch.core.values import Action, Event, phrase
from spieltisch.web.screens.base import Ending, LogLine, Payment

_PURPOSES: dict[events.Purpose, str] = {
    "starting_cash": gettext_noop("starting cash"),
    "private": gettext_noop("for the {subject}"),
    "income": gettext_noop("income of the {subject}"),
    "shares": gettext_noop("for {subject} shares"),
    "capital": gettext_noop("capital on floating"),
    "terrain": gettext_noop("terrain in {place}"),
    "station": gettext_noop("station in {place}"),
    "dividend": gettext_noop("dividend of the {subject}"),
    "withheld": gettext_noop("withheld revenue"),
    "train": gettext_noop("for a {train}"),
    "contribution": gettext_noop("the president's part of a train"),
    "bankruptcy": gettext_noop("bankruptcy"),
}


def log_line(event: Event, players: Sequence[str]) -> LogLine | None:
    # Other payments only repeat the line of the deed that they are for.
    if isinstance(event, events.Payment) and event.purpose not in ("income", "contribution"):
        return None
    if isinstance(event, events.StepPassed | events.TurnEnded):
        return None
    return LogLine(phrase(event, players), places(event))


def round_name(event: Event) -> str | None:
    match event:
        case events.AuctionStarted():
            return _("Auction")
        case events.StockRoundStarted():
            return _("Stock round {number}").format(number=event.number)
        case events.OperatingRoundStarted():
            return _("Operating round {set}.{number}").format(set=event.set, number=event.number)
    return None


def places(value: Action | Event) -> Sequence[str]:
    """The hexes that an action or an event is about."""
    match value:
        case LayTile() | PlaceStation() | events.TileLaid() | events.StationPlaced():
            return [value.hex]
        case Run() | events.TrainsRan():
            return list({hex_id: 0 for r in value.routes for leg in r.legs for hex_id in leg})
        case Bid() | BuyPrivate() | events.PrivateBought() | events.PrivateClosed():
            return PRIVATES[value.private].blocks
        case events.CorporationStarted() | events.Floated():
            return CHARTERS[value.corporation].home[:1]
    return ()


def cue(event: Event) -> dict[str, str] | None:
    """The hex that lights up as a piece comes down on it."""
    return {"hex": event.hex} if isinstance(event, events.TileLaid | events.StationPlaced) else None


def payments(event: Event, players: Sequence[str]) -> Sequence[Payment]:
    if not isinstance(event, events.Payment):
        return ()

    def name(party: Party) -> str:
        return _("Bank") if party == BANK else party_name(party, players)

    subject = event.subject or ""
    purpose = _(_PURPOSES[event.purpose]).format(
        subject=subject, place=place_name(subject), train=train_name(subject)
    )
    return [Payment(name(event.payer), name(event.payee), money(event.amount), purpose)]


def ending(view: ChesapeakeView) -> Ending:
    assert isinstance(view.round, GameOver)
    for event in view.events:
        if isinstance(event, events.WentBankrupt):
            message = _(
                "{player} went bankrupt over a train for the {corporation}, which ends the game "
                "at once."
            )
            sentence = message.format(
                player=view.players[event.seat], corporation=event.corporation
            )
            return Ending(sentence, {event.seat: _("bankrupt")})
    sentences = {
        "bank": _("The bank ran out of money, which made this set of operating rounds the last."),
        "market": _("A share price reached the top of the market, which made this round the last."),
        "stopped": _("The game was stopped early."),
    }
    return Ending(sentences[view.round.reason])
