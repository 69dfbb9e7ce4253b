"""The best run, ready to play or to change. The draft has `routes` and the `train` in hand."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spieltisch.chesapeake.components import PHASES, Place
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.decisions.timetable import Timetable
from spieltisch.web.screens.chesapeake.pointers import slug
from spieltisch.web.screens.chesapeake.situation import Decision, MapMarks, Situation, Target
from spieltisch.web.screens.chesapeake.spoken import stop_name


class Addition(NamedTuple):
    id: str
    name: str
    value: int
    hexes: tuple[str, ...]
    via: str
    """Only where several ways lead to the stop."""
    draft: str


def decide(now: Situation) -> Decision:
    state = now.state
    best = best_run_of(state, state.turn.corporation)
    table = Timetable.of(state, best.routes)
    in_hand = {str(index): index for index in range(len(table.routes))}.get(now.drafted("train"))
    if in_hand is not None:
        table = Timetable.read(state, now.drafted("routes")) or table
    prompt = now.prompt(
        _("{corporation} ({player}): run the trains"), _("{corporation} ({player}) is to run")
    )
    revenue = sum(table.revenues)
    if revenue == best.revenue:
        verdict = _("the best run")
    else:
        verdict = _("{amount} below the best").format(amount=money(best.revenue - revenue))
    label = _("Run for {revenue}").format(revenue=money(revenue))
    context = {
        "rows": list(_rows(table, in_hand)),
        "confirm": now.choice(table.run, label, verdict),
        "editing": in_hand is not None,
    }
    targets = {}
    if in_hand is not None:
        context["additions"] = additions = _additions(table, in_hand)
        targets = _targets(table, in_hand, additions)
    return Decision(prompt, "run", context, MapMarks(routes=table.routes, targets=targets))


def _draft(table: Timetable, index: int, route: Route | None) -> str:
    return f"train={index}&routes={table.with_route(index, route).code}"


def _value(table: Timetable, place: Place) -> int:
    return table.state.board.stop(place).value(PHASES[table.state.phase].offboard_color)


def _rows(table: Timetable, in_hand: int | None) -> Iterator[dict[str, Any]]:
    state = table.state
    for index, (route, revenue) in enumerate(zip(table.routes, table.revenues, strict=True)):
        removals = table.removals(index) if index == in_hand else {}
        yield {
            "index": index,
            "train": state.operating.trains[index],
            "revenue": revenue,
            "in_hand": index == in_hand,
            "change": _draft(table, index, route),
            "clear": _draft(table, index, None),
            "stops": [
                {
                    "id": slug("drop", *stop),
                    "hex": stop[0],
                    "name": stop_name(state.board, stop),
                    "value": _value(table, stop),
                    "drop": stop in removals and _draft(table, index, removals[stop]),
                }
                for stop in (route.stops if route else ())
            ],
        }


def _additions(table: Timetable, index: int) -> list[Addition]:
    found = sorted(table.additions(index), key=lambda added: (added[0], len(added[1])))
    ends = [place for place, _hexes, _route in found]
    return [
        Addition(
            slug("add", *hexes, place[1]),
            stop_name(table.state.board, place),
            _value(table, place),
            hexes,
            " ".join(hexes[:-1]) if ends.count(place) > 1 else "",
            _draft(table, index, route),
        )
        for place, hexes, route in found
    ]


def _targets(table: Timetable, index: int, additions: list[Addition]) -> dict[str, Target]:
    """A click adds a stop by the shortest way, or takes an end off."""
    drops = {
        end[0]: Target(_draft(table, index, route), _("Take this stop off the route"), chosen=True)
        for end, route in table.removals(index).items()
    }
    return drops | {
        added.hexes[-1]: Target(added.draft, _("Add this stop to the route"))
        for added in reversed(additions)
    }
