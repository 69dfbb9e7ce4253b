"""A short phrase for each action and event."""

from collections.abc import Sequence

from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, ngettext
from spieltisch.core.values import phrase
from spieltisch.salamanca import actions, events
from spieltisch.salamanca.components import PlagueKind
from spieltisch.salamanca.events import PaidFor
from spieltisch.salamanca.wording.names import (
    a_tile,
    doubloons,
    the_building,
    the_tiles,
    tile_name,
    tile_names,
)

Names = Sequence[str]


@phrase.register
def _play_card(action: actions.PlayCard, players: Names) -> str:
    return _("play the {value}").format(value=action.value)


@phrase.register
def _take(action: actions.Take, players: Names) -> str:
    return _("take stack {space}").format(space=action.space)


@phrase.register
def _lay(action: actions.Lay, players: Names) -> str:
    message = _("lay and claim {tile} on {cell}") if action.claim else _("lay {tile} on {cell}")
    return message.format(tile=a_tile(action.tile), cell=action.cell)


@phrase.register
def _sell(action: actions.Sell, players: Names) -> str:
    return _("sell the estate on {cell}").format(cell=action.cell)


@phrase.register
def _conde(action: actions.Conde, players: Names) -> str:
    return _("put the conde on {cell}").format(cell=action.cell)


@phrase.register
def _plague(action: actions.Plague, players: Names) -> str:
    return _("put the plague on {cell}").format(cell=action.cell)


@phrase.register
def _swap(action: actions.Swap, players: Names) -> str:
    return _("swap a card with {player}").format(player=players[action.opponent])


@phrase.register
def _give(action: actions.Give, players: Names) -> str:
    return _("give the {value}").format(value=action.value)


@phrase.register
def _done(action: actions.Done, players: Names) -> str:
    return _("end the turn")


@phrase.register
def _round_started(event: events.RoundStarted, players: Names) -> str:
    if not event.tiles:
        return _("The pile is empty: in this closing round, everybody must take tiles")
    return _("New on display: {tiles}").format(tiles=tile_names(event.tiles))


@phrase.register
def _card_played(event: events.CardPlayed, players: Names) -> str:
    return _("{player} plays the {value}").format(player=players[event.seat], value=event.value)


@phrase.register
def _order_set(event: events.OrderSet, players: Names) -> str:
    order = ", ".join(players[card.seat] for card in event.order)
    return _("Turn order: {players}").format(players=order)


@phrase.register
def _stack_taken(event: events.StackTaken, players: Names) -> str:
    return _("{player} takes {tiles}").format(
        player=players[event.seat], tiles=the_tiles(event.tiles)
    )


@phrase.register
def _tile_laid(event: events.TileLaid, players: Names) -> str:
    if event.claim:
        message = _("{player} lays and claims {tile} on {cell}")
    else:
        message = _("{player} lays {tile} on {cell}")
    return message.format(player=players[event.seat], tile=a_tile(event.tile), cell=event.cell)


@phrase.register
def _estate_sold(event: events.EstateSold, players: Names) -> str:
    player, building = players[event.seat], the_building(event.building)
    fertile = [cell for cell in event.removed if cell != event.cell]
    if fertile:
        message = ngettext(
            "{player} sells {building} on {cell}; the fertile tile on {cells} goes with it",
            "{player} sells {building} on {cell}; the fertile tiles on {cells} go with it",
            len(fertile),
        )
    else:
        message = _("{player} sells {building} on {cell}")
    return message.format(player=player, building=building, cell=event.cell, cells=listing(fertile))


@phrase.register
def _paid(event: events.Paid, players: Names) -> str:
    message = {
        PaidFor.SALE: _("{player} gets {amount} for the sale"),
        PaidFor.CONDE_SALE: _("{player} gets {amount} for the conde on {cells}"),
        PaidFor.INCOME: _("{player} earns {amount} from {cells}"),
        PaidFor.CONDE_INCOME: _("{player} earns {amount} from the conde on {cells}"),
        PaidFor.FINAL: _("Final scoring: {player} gets {amount} for {cells}"),
        PaidFor.CONDE_FINAL: _("Final scoring: {player} gets {amount} for the conde on {cells}"),
    }[event.reason]
    return message.format(
        player=players[event.seat], amount=doubloons(event.amount), cells=listing(list(event.cells))
    )


@phrase.register
def _conde_placed(event: events.CondePlaced, players: Names) -> str:
    if event.origin is None:
        message = _("{player} puts the conde on {owner}'s {building} on {cell}")
    else:
        message = _("{player} moves the conde from {origin} to {owner}'s {building} on {cell}")
    return message.format(
        player=players[event.seat],
        owner=players[event.owner],
        building=tile_name(event.building),
        cell=event.cell,
        origin=event.origin,
    )


@phrase.register
def _plague_placed(event: events.PlaguePlaced, players: Names) -> str:
    message = {
        PlagueKind.POISON: _("{player} puts the poison on {cell}"),
        PlagueKind.RAT: _("{player} puts the rat on {cell}"),
        PlagueKind.LOCUST: _("{player} puts the locust on {cell}"),
        PlagueKind.RUIN: _("{player} puts the ruin on {cell}"),
    }[event.plague]
    return message.format(player=players[event.seat], cell=event.cell)


@phrase.register
def _card_drawn(event: events.CardDrawn, players: Names) -> str:
    if event.value is None:
        message = _("{player} draws a card from {opponent}")
    else:
        message = _("{player} draws the {value} from {opponent}")
    return message.format(
        player=players[event.seat], opponent=players[event.opponent], value=event.value
    )


@phrase.register
def _card_given(event: events.CardGiven, players: Names) -> str:
    if event.value is None:
        message = _("{player} gives {opponent} a card")
    else:
        message = _("{player} gives {opponent} the {value}")
    return message.format(
        player=players[event.seat], opponent=players[event.opponent], value=event.value
    )


@phrase.register
def _cards_passed(event: events.CardsPassed, players: Names) -> str:
    return _("The played cards pass to the left")


@phrase.register
def _game_ended(event: events.GameEnded, players: Names) -> str:
    best = max(event.scores)
    winners = [players[seat] for seat, score in enumerate(event.scores) if score == best]
    if event.stopped:
        message = ngettext(
            "The game is stopped: {players} wins with {amount}",
            "The game is stopped: {players} share the win with {amount}",
            len(winners),
        )
    else:
        message = ngettext(
            "All tiles are laid: {players} wins with {amount}",
            "All tiles are laid: {players} share the win with {amount}",
            len(winners),
        )
    return message.format(players=listing(winners), amount=doubloons(best))
