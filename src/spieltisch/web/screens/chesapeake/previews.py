"""What a move would bring about, found by trying it."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from spieltisch.chesapeake import actions, events, rules
from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.components import PHASES
from spieltisch.chesapeake.routing import best_run
from spieltisch.chesapeake.rules import emergency, trains
from spieltisch.chesapeake.state import OperatingRound, State
from spieltisch.chesapeake.wording.names import money, train_name
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, ngettext
from spieltisch.core.values import Action, Event

# What comes after one of these is no longer the move's own doing.
_NEXT_BUSINESS = (events.Passed, events.TurnStarted, events.RoundStarted, events.TrainExported)


def own_events(state: State, action: Action) -> list[Event]:
    happened = rules.apply_unchecked(state, action)[1]
    return list(takewhile(lambda event: not isinstance(event, _NEXT_BUSINESS), happened))


def notes(state: State, action: Action, players: Sequence[str]) -> list[str]:
    """Short phrases for the button of a legal action."""
    if isinstance(action, actions.Pass | actions.LayTile | actions.PlaceStation | actions.Run):
        return []
    happened = own_events(state, action)
    said = [note for event in happened for note in _notes(event, state, action, players)]
    if closed := [e.private for e in happened if isinstance(e, events.PrivateClosed)]:
        said.append(_("closes {privates}").format(privates=listing(closed)))
    kinds = set(map(type, happened))
    if events.ShareRemoved in kinds and events.ShareBought not in kinds:
        said.append(_("you pay nothing and get nothing"))
    if events.PriceMoved not in kinds and (price := _price_at_stake(state, action)):
        said.append(_("price stays {price}").format(price=money(price)))
    if isinstance(action, actions.SellShares) and isinstance(state.round, OperatingRound):
        said += _forced_sale_notes(state, rules.apply_unchecked(state, action)[0])
    return said


def trains_in_reach(state: State) -> set[tuple[str, str]]:
    """Each seller and train for which the operating corporation can name a price."""
    return {(a.source, a.train) for a in trains.purchases(state) if a.source in state.corporations}


def own_trains_in_reach(state: State) -> set[tuple[str, str]]:
    """Those that need no other player's consent."""
    seat = state.operating.seat
    return {train for train in trains_in_reach(state) if state.corporations[train[0]].seat == seat}


def can_raise_the_money(state: State) -> bool:
    """In a forced purchase: whether the bank's train can still be paid for (C82)."""
    return emergency.bankruptcy_refusal(state) is not None


def _forced_sale_notes(state: State, after: State) -> Iterator[str]:
    if can_raise_the_money(state) and not can_raise_the_money(after):
        yield _("leaves too little to sell")
    if count := len(trains_in_reach(state) - trains_in_reach(after)):
        note = ngettext("rules out {count} train", "rules out {count} trains", count)
        yield note.format(count=count)


def _price_at_stake(state: State, action: Action) -> int | None:
    if isinstance(action, actions.SellShares):
        return state.corporations[action.corporation].price
    return state.operating.price if isinstance(action, actions.Pay | actions.Withhold) else None


def change(before: int, after: int) -> str:
    return money(before) if before == after else f"{money(before)} → {money(after)}"


def contribution(amount: int) -> str:
    return _("you add {amount} of your own").format(amount=money(amount))


def _notes(event: Event, state: State, action: Action, players: Sequence[str]) -> Iterator[str]:
    subject = state.operating.id if isinstance(action, actions.Pay | actions.Withhold) else None
    subject = getattr(action, "corporation", subject)
    match event:
        case events.Floated():
            yield _("floats with {capital}").format(capital=money(event.capital))
        case events.PresidentChanged() if event.corporation != subject:
            note = _("{player} takes over the {corporation}")
            yield note.format(player=players[event.seat], corporation=event.corporation)
        case events.PriceMoved() if event.corporation != subject:
            yield f"{event.corporation} {change(event.previous, event.price)}"
        case events.PresidentChanged():
            yield _("{player} becomes president").format(player=players[event.seat])
        case events.PriceMoved():
            yield _("price {change}").format(change=change(event.previous, event.price))
        case events.ShareRemoved():
            yield _("a pool share leaves the game")
        case events.TrainBought() if event.contribution:
            yield contribution(event.contribution)
        case events.PhaseStarted():
            yield _("starts phase {phase}").format(phase=event.phase)
            if (limit := PHASES[event.phase].train_limit) < PHASES[state.phase].train_limit:
                yield _("train limit {limit}").format(limit=limit)
        case events.TrainsRusted():
            yield rusting(event.train, event.owners)
        case events.BankBroke():
            yield _("breaks the bank")
        case events.MarketTopped():
            yield _("makes this round the last")
        case events.GameEnded():
            yield _("ends the game")


def rusting(train: str, owners: Sequence[str]) -> str:
    note = _("rusts the {train}-trains").format(train=train)
    return f"{note} ({_tally(owners)})" if owners else note


def _tally(names: Sequence[str]) -> str:
    return ", ".join(name if n == 1 else f"{name} ×{n}" for name, n in Counter(names).items())


def _best_revenue(state: State, board: Board) -> int:
    """A corporation with no train is judged by the one that it would buy next."""
    corporation = state.operating
    running = corporation.trains or state.new_trains[:1]
    return best_run(board, corporation.id, running, state.phase).revenue


def revenue_note(state: State, changed: Board) -> str:
    before, after = _best_revenue(state, state.board), _best_revenue(state, changed)
    if not (before or after):
        return _("no route yet")
    if state.operating.trains:
        message = _("best run {change}") if after != before else _("best run stays {change}")
    else:
        message = _("a {train} could earn {change}")
    return message.format(change=change(before, after), train=train_name(state.new_trains[0]))


def cost_note(cost: int) -> str:
    return _("costs {cost}").format(cost=money(cost)) if cost else _("costs nothing")
