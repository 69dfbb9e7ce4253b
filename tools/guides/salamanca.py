"""What one seat did in a game of Salamanca, as named observations."""

from collections.abc import Iterator

from spieltisch.core.match import Match
from spieltisch.salamanca import events
from spieltisch.salamanca.actions import Conde, Plague, PlayCard, Swap, Take
from spieltisch.salamanca.components import BUILDINGS
from spieltisch.salamanca.state import State
from spieltisch.salamanca.view import estates_of

Observations = Iterator[tuple[str, float]]
SOURCES = {"sale": "sales", "income": "income", "final": "unsold"}


def observe(match: Match, seat: int) -> Observations:
    yield from _money(match, seat)
    yield from _estates(match, seat)
    yield from _turns(match, seat)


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
    for before, step in zip(match.steps, match.steps[1:], strict=False):
        now = before.state.round
        for event in step.events if step.seat == seat else ():
            if isinstance(event, events.TileLaid) and event.claim:
                claimed[event.cell] = now
                values = [each.value for each in estates_of(step.state) if each.cell == event.cell]
                yield from (("claim.value", value) for value in values)
            elif isinstance(event, events.EstateSold):
                sales += 1
                third = ("early", "middle", "late")[min(3 * (now - 1) // match.state.round, 2)]
                yield "sale.value", event.value
                yield f"sale.value.{third}", event.value
                yield "sale.rounds", now - claimed.get(event.cell, 0)
                yield f"sale.rounds.{third}", now - claimed.get(event.cell, 0)
                yield "sale.at_once", now - claimed.get(event.cell, 0) <= 1
        if step.seat == seat and isinstance(step.action, PlayCard):
            yield "estates", before.state.squires[seat].bit_count()
    yield "sales", sales


def _turns(match: Match, seat: int) -> Observations:
    kinds = {Take: "take", Conde: "conde", Plague: "plague", Swap: "swap"}
    for before, step in zip(match.steps, match.steps[1:], strict=False):
        if step.seat != seat or type(step.action) not in kinds:
            continue
        yield from ((f"turn.{name}", type(step.action) is kind) for kind, name in kinds.items())
        if isinstance(step.action, Plague):
            yield "plague.harm", _rivals(before.state, seat) - _rivals(step.state, seat)
        elif isinstance(conde := step.action, Conde):
            hosts = [each for each in estates_of(step.state) if each.cell == conde.cell]
            yield from (("conde.land", host.land_value) for host in hosts)
        elif isinstance(step.action, Take):
            yield "take.tiles", len(step.state.held)
    for before, step in zip(match.steps, match.steps[1:], strict=False):
        if step.seat == seat and isinstance(step.action, PlayCard):
            tiles = [tile for stack in before.state.display for tile in stack]
            has_building = any(tile in BUILDINGS for tile in tiles)
            hand = before.state.hands[seat]
            yield (
                f"card.highest.{'building' if has_building else 'none'}",
                step.action.value == max(hand),
            )


def _rivals(state: State, seat: int) -> int:
    return sum(estate.value for estate in estates_of(state) if estate.owner != seat)
