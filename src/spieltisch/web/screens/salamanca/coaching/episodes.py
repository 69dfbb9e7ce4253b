"""What moved the fortunes: tiles, sales, plagues and condes, valued as if all were sold at once."""

from collections.abc import Iterator, Sequence

from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match, Step
from spieltisch.salamanca import events
from spieltisch.salamanca.state import State
from spieltisch.salamanca.view import estates_of
from spieltisch.salamanca.wording.names import a_tile, doubloons, plague_name, the_building
from spieltisch.web.screens.coaching import Episode, Round

TELLING = 2
"""In doubloons."""


def _unsold(state: State) -> list[int]:
    """By seat, the estates and what the conde would get."""
    values = [0] * len(state.money)
    for estate in estates_of(state):
        values[estate.owner] += estate.value
        if estate.conde is not None:
            values[estate.conde] += estate.land_value
    return values


def _fortunes(state: State) -> list[int]:
    if state.to_act is None:
        return list(state.money)
    return [money + rest for money, rest in zip(state.money, _unsold(state), strict=True)]


def episodes(match: Match) -> Iterator[Episode]:
    before = _unsold(match.steps[0].state)
    for at, step in enumerate(match.steps[1:]):
        after = _unsold(step.state)
        changes = [now - then for now, then in zip(after, before, strict=True)]
        if step.events and (episode := _told(at, step, changes, match.players)):
            yield episode
        before = after


def _told(at: int, step: Step, changes: list[int], players: Sequence[str]) -> Episode | None:
    mover = step.seat or 0
    match step.events[0]:
        case events.TileLaid(tile=tile, cell=cell):
            text = _("{player} laid {tile} on {cell}.")
            text = text.format(player=players[mover], tile=a_tile(tile), cell=cell)
        case events.PlaguePlaced(plague=plague, cell=cell):
            text = _("{player}’s {plague} came to {cell}.")
            text = text.format(player=players[mover], plague=plague_name(plague), cell=cell)
        case events.CondePlaced(owner=owner, cell=cell):
            text = _("{player}’s conde moved to {other}’s estate on {cell}.")
            text = text.format(player=players[mover], other=players[owner], cell=cell)
        case events.EstateSold(building=building, cell=cell, value=value):
            text = _("{player} sold {building} on {cell} for {amount}.").format(
                player=players[mover],
                building=the_building(building),
                cell=cell,
                amount=doubloons(value),
            )
            for paid in step.events:
                if isinstance(paid, events.Paid) and paid.reason in ("sale", "conde_sale"):
                    changes[paid.seat] += paid.amount
        case _:
            return None
    if not any(changes):
        return None
    for change, player in sorted(zip(changes, players, strict=True), key=lambda p: -abs(p[0]))[:2]:
        if change:
            more = _("That was worth {amount} to {player}.")
            more = more if change > 0 else _("That cost {player} {amount}.")
            text += " " + more.format(player=player, amount=doubloons(abs(change)))
    return Episode(at, text, changes)


def account(
    match: Match, rounds: Sequence[Round], number: int, seat: int, rival: int, sign: int
) -> str:
    one = rounds[number]
    before, after = (_fortunes(match.steps[played].state) for played in (one.start, one.end))
    if sign * (after[seat] - before[seat] - after[rival] + before[rival]) < TELLING:
        return ""
    return _(
        "In money and estates, {player} went from {before} to {after}, and {other} from "
        "{other_before} to {other_after}."
    ).format(
        player=match.players[seat],
        other=match.players[rival],
        before=before[seat],
        after=after[seat],
        other_before=before[rival],
        other_after=after[rival],
    )
