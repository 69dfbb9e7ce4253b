"""What the seats did in a game of Salamanca, as named observations."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from math import inf

from spieltisch.core.match import Match
from spieltisch.salamanca import events
from spieltisch.salamanca.actions import Conde, Done, Lay, Plague, PlayCard, Sell, Swap, Take
from spieltisch.salamanca.components import BUILDINGS
from spieltisch.salamanca.state import State
from spieltisch.salamanca.view import estates_of

Observations = Iterator[tuple[str, float]]
SOURCES = {"sale": "sales", "income": "income", "final": "unsold"}
BANDS = {"0–4": 4, "5–6": 6, "7+": inf}
LAST_ROUNDS = 3
"""In these it sells because time runs out."""


def observe(match: Match) -> Observations:
    for seat in range(len(match.players)):
        for part in _money, _estates, _turns, _chances_to_sell:
            yield from part(match, seat)


def _money(match: Match, seat: int) -> Observations:
    paid = [e for e in match.events_seen_by(None) if isinstance(e, events.Paid) and e.seat == seat]
    yield "score", match.scores[seat]
    for source in *SOURCES.values(), "conde":
        yield (
            f"from.{source}",
            sum(e.amount for e in paid if SOURCES.get(e.reason, "conde") == source),
        )


def _estates(match: Match, seat: int) -> Observations:
    claimed: dict[str, int] = {}
    sales = 0
    for before, step in pairwise(match.steps):
        now = before.state.round
        for event in step.events if step.seat == seat else ():
            if isinstance(event, events.TileLaid) and event.claim:
                claimed[event.cell] = now
                values = [each.value for each in estates_of(step.state) if each.cell == event.cell]
                yield from (("claim.value", value) for value in values)
            elif isinstance(event, events.EstateSold):
                sales += 1
                yield "sale.value", event.value
                yield "sale.rounds", now - claimed.get(event.cell, 0)
                yield "sale.at_once", now - claimed.get(event.cell, 0) <= 1
        if step.seat == seat and isinstance(step.action, PlayCard):
            yield "estates", before.state.squires[seat].bit_count()
    yield "sales", sales


def _turns(match: Match, seat: int) -> Observations:
    kinds = {Take: "take", Conde: "conde", Plague: "plague", Swap: "swap"}
    for before, step in pairwise(match.steps):
        if step.seat != seat or type(step.action) not in kinds:
            continue
        yield from ((f"turn.{name}", type(step.action) is kind) for kind, name in kinds.items())
        if isinstance(step.action, Plague):
            yield "plague.harm", _rivals(before.state, seat) - _rivals(step.state, seat)
        elif isinstance(conde := step.action, Conde):
            hosts = [each for each in estates_of(step.state) if each.cell == conde.cell]
            yield from (("conde.land", host.land_value) for host in hosts)
        if any(tile in BUILDINGS for stack in before.state.display for tile in stack):
            yield "take.building", any(tile in BUILDINGS for tile in step.state.held)


def _chances_to_sell(match: Match, seat: int) -> Observations:
    """Each estate that it held on taking a stack, by its value when sold or when the turn ended."""
    for at, step in enumerate(match.steps):
        if step.seat != seat or not isinstance(step.action, Take):
            continue
        if step.state.round > match.state.round - LAST_ROUNDS:
            return
        turn = list(
            takewhile(lambda s: isinstance(s.action, Lay | Sell | Done), match.steps[at + 1 :])
        )
        values = {e.cell: e.value for e in estates_of([step, *turn][-1].state)}
        sold = {e.cell: e.value for s in turn for e in s.events if isinstance(e, events.EstateSold)}
        for estate in estates_of(step.state):
            if estate.owner == seat:
                value = (values | sold)[estate.cell]
                band = next(name for name, most in BANDS.items() if value <= most)
                yield f"sells.{band}", estate.cell in sold


def _rivals(state: State, seat: int) -> int:
    return sum(estate.value for estate in estates_of(state) if estate.owner != seat)
