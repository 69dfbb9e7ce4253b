"""The decision at hand: a module for each kind."""

from spieltisch.chesapeake.state import Auction, GameOver, StockRound
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, ngettext
from spieltisch.core.standings import standings
from spieltisch.web.screens.chesapeake.decisions import auction, offers, operating, stock, trains
from spieltisch.web.screens.chesapeake.situation import Decision, Situation


def decision(now: Situation) -> Decision:
    state = now.state
    if isinstance(state.round, GameOver):
        return Decision(_outcome(now))
    if state.offer:
        return offers.answer(now, state.offer)
    if state.discarding:
        return trains.discard(now)
    if isinstance(state.round, Auction):
        return auction.decide(now, state.round)
    if isinstance(state.round, StockRound):
        return stock.decide(now, state.round)
    return operating.decide(now)


def _outcome(now: Situation) -> str:
    winners = [now.players[row.seat] for row in standings(now.view.worth) if row.place == 1]
    verdict = ngettext("{winners} wins", "{winners} share the win", len(winners))
    return _("The game is over: {verdict}").format(verdict=verdict.format(winners=listing(winners)))
