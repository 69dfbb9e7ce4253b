"""Events as the log tells them, and the money that they moved."""

from collections.abc import Sequence

from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, pgettext
from spieltisch.core.values import Event, phrase
from spieltisch.salamanca import events
from spieltisch.salamanca.events import Paid, PaidFor
from spieltisch.salamanca.view import SalamancaView
from spieltisch.salamanca.wording.names import doubloons
from spieltisch.web.screens.base import Ending, LogLine, Payment


def log_line(event: Event, players: Sequence[str]) -> LogLine | None:
    if name := round_name(event):
        return LogLine(name)
    places: Sequence[str] = ()
    match event:
        case events.CardsPassed():
            return None
        case events.TileLaid() | events.CondePlaced() | events.PlaguePlaced():
            places = [event.cell]
        case events.EstateSold(removed=cells) | Paid(cells=cells):
            places = cells
    has_totals = isinstance(event, events.GameEnded)
    return LogLine(phrase(event, players), places=places, has_totals=has_totals)


def round_name(event: Event) -> str | None:
    if not isinstance(event, events.RoundStarted):
        return None
    return _("Round {round}").format(round=event.round) if event.tiles else _("Closing round")


def secret_in(event: Event, players: Sequence[str]) -> str:
    if isinstance(event, events.CardDrawn):
        return _("a card of {player}").format(player=players[event.opponent])
    return _("the next tiles") if isinstance(event, events.RoundStarted) else _("everyone’s money")


def payments(event: Event, players: Sequence[str]) -> list[Payment]:
    if not isinstance(event, Paid):
        return []
    why = {
        PaidFor.SALE: _("sale of {cells}"),
        PaidFor.CONDE_SALE: _("conde at the sale of {cells}"),
        PaidFor.INCOME: _("income from {cells}"),
        PaidFor.CONDE_INCOME: _("conde's income from {cells}"),
        PaidFor.FINAL: _("final scoring of {cells}"),
        PaidFor.CONDE_FINAL: _("conde at the final scoring of {cells}"),
    }[event.reason].format(cells=listing(list(event.cells)))
    return [Payment(_("Bank"), players[event.seat], doubloons(event.amount), why)]


def score_parts(view: SalamancaView) -> list[tuple[str, Sequence[int]]]:
    parts = {
        _("Sales"): {PaidFor.SALE},
        pgettext("term", "Income"): {PaidFor.INCOME},
        pgettext("term", "Conde"): {PaidFor.CONDE_SALE, PaidFor.CONDE_INCOME, PaidFor.CONDE_FINAL},
    }
    if view.options.final_scoring == "full":
        parts[_("Unsold estates")] = {PaidFor.FINAL}
    totals = {label: [0] * len(view.players) for label in parts}
    for event in view.events:
        for label, reasons in parts.items():
            if isinstance(event, Paid) and event.reason in reasons:
                totals[label][event.seat] += event.amount
    return list(totals.items())


def ending(view: SalamancaView) -> Ending:
    stopped = any(isinstance(event, events.GameEnded) and event.stopped for event in view.events)
    return Ending(_("The game was stopped early.") if stopped else _("All tiles are laid."))
