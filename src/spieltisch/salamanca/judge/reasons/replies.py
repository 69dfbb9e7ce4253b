"""What the rivals can do in the rest of the round, whose cards lie open."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from spieltisch.core.language import gettext as _
from spieltisch.salamanca.actions import Conde, Plague
from spieltisch.salamanca.judge.reasons.board import claimed, estates_worth, host, sold_for
from spieltisch.salamanca.judge.reasons.fact import Fact
from spieltisch.salamanca.judge.search import Detail
from spieltisch.salamanca.view import SalamancaView
from spieltisch.salamanca.wording.names import doubloons


class Reply(NamedTuple):
    """In doubloons."""

    claims: int = 0
    sale: int = 0
    harm: int = 0
    """Of its plague, to the mover's estates."""
    conde: int = 0
    """The land of the estate that its conde goes to."""


def facts(view: SalamancaView, this: Detail, that: Detail) -> Iterator[Fact]:
    ours, theirs = _replies(this), _replies(that)
    stake = 0.7 / (len(view.players) - 1) ** 0.5
    for seat in sorted(ours.keys() | theirs.keys()):
        reply, instead = ours.get(seat, Reply()), theirs.get(seat, Reply())
        for weight, message, amount, other in _differences(reply, instead):
            text = message.format(
                player=view.players[seat], amount=doubloons(amount or other), other=other
            )
            yield Fact(weight * stake * (other - amount), text)


def _differences(reply: Reply, instead: Reply) -> Iterator[tuple[float, str, int, int]]:
    if not reply.claims:
        message = _("Otherwise {player} could claim an estate worth {amount} in this round.")
    elif not instead.claims:
        message = _("{player} can then claim an estate worth {amount} in this round.")
    else:
        message = _("{player} can then claim an estate worth {amount} instead of {other}.")
    yield 0.7, message, reply.claims, instead.claims

    if reply.sale and instead.sale:
        message = _("{player} can then sell an estate for {amount} instead of {other}.")
        yield 0.7, message, reply.sale, instead.sale

    if not reply.harm:
        message = _("Otherwise {player} could take {amount} off your estates with a plague.")
    else:
        message = _("{player} can then take {amount} off your estates with a plague.")
    if not (reply.harm and instead.harm):
        yield 1, message, reply.harm, instead.harm

    if not reply.conde:
        message = _("Otherwise {player} could put a conde on land worth {amount} in this round.")
    else:
        message = _("{player} can then put a conde on land worth {amount} in this round.")
    if not (reply.conde and instead.conde):
        yield 0.7, message, reply.conde, instead.conde


def _replies(detail: Detail) -> dict[int, Reply]:
    """In the playout in which each rival makes its best move."""
    mover, found = detail.plan.seat, dict[int, Reply]()
    for last, turn in pairwise(detail.playouts[0]):
        if turn.seat != mover and turn.state.round == detail.plan.state.round:
            harm = estates_worth(last.state, mover) - estates_worth(turn.state, mover)
            visited = host(turn) if isinstance(turn.first, Conde) else None
            reply = Reply(
                claims=sum(estate.figures.value for estate in claimed(turn)),
                sale=sold_for(last.state, turn),
                harm=max(harm, 0) if isinstance(turn.first, Plague) else 0,
                conde=visited.figures.land if visited else 0,
            )
            found.setdefault(turn.seat, reply)
    return found
