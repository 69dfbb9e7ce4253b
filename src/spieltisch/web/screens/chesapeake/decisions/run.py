"""The best run, ready to play or to change. The draft has `routes` and the `train` in hand."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from spieltisch.chesapeake.components import PHASES, Place
from spieltisch.chesapeake.routing import Route
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.decisions.run_draft import RunDraft
from spieltisch.web.screens.chesapeake.pointers import slug
from spieltisch.web.screens.chesapeake.situation import Decision, MapMarks, Situation, Target
from spieltisch.web.screens.chesapeake.speech import stop_name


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
    draft = RunDraft.of(state, best.routes)
    in_hand = {str(index): index for index in range(len(draft.routes))}.get(now.drafted("train"))
    if in_hand is not None:
        draft = RunDraft.read(state, now.drafted("routes")) or draft
    prompt = now.prompt(
        _("{corporation} ({player}): run the trains"), _("{corporation} ({player}) is to run")
    )
    revenue = sum(draft.revenues)
    if revenue == best.revenue:
        verdict = _("the best run")
    else:
        verdict = _("{amount} below the best").format(amount=money(best.revenue - revenue))
    label = _("Run for {revenue}").format(revenue=money(revenue))
    context: dict[str, Any] = {
        "rows": list(_rows(draft, in_hand)),
        "confirm": now.deciding and now.choice(draft.run, label, verdict),
        "editing": in_hand is not None,
    }
    targets = {}
    if in_hand is not None:
        context["additions"] = additions = _additions(draft, in_hand)
        targets = _targets(draft, in_hand, additions)
    return Decision(prompt, "run", context, MapMarks(routes=draft.routes, targets=targets))


def _query(draft: RunDraft, index: int, route: Route | None) -> str:
    return f"train={index}&routes={draft.with_route(index, route).code}"


def _value(draft: RunDraft, place: Place) -> int:
    return draft.state.board.stop(place).value(PHASES[draft.state.phase].offboard_color)


def _rows(draft: RunDraft, in_hand: int | None) -> Iterator[dict[str, Any]]:
    state = draft.state
    for index, (route, revenue) in enumerate(zip(draft.routes, draft.revenues, strict=True)):
        removals = draft.removals(index) if index == in_hand else {}
        yield {
            "index": index,
            "train": state.operating.trains[index],
            "revenue": revenue,
            "in_hand": index == in_hand,
            "change": _query(draft, index, route),
            "cleared": index == in_hand and _query(draft, index, None),
            "stops": [
                {
                    "id": slug("drop", *stop),
                    "hex": stop[0],
                    "name": stop_name(state.board, stop),
                    "value": _value(draft, stop),
                    "drop": stop in removals and _query(draft, index, removals[stop]),
                }
                for stop in (route.stops if route else ())
            ],
        }


def _additions(draft: RunDraft, index: int) -> list[Addition]:
    found = sorted(draft.additions(index), key=lambda added: (added[0], len(added[1])))
    ends = [place for place, _hexes, _route in found]
    return [
        Addition(
            slug("add", *hexes, place[1]),
            stop_name(draft.state.board, place),
            _value(draft, place),
            hexes,
            " ".join(hexes[:-1]) if ends.count(place) > 1 else "",
            _query(draft, index, route),
        )
        for place, hexes, route in found
    ]


def _targets(draft: RunDraft, index: int, additions: list[Addition]) -> dict[str, Target]:
    """A click adds a stop by the shortest way, or takes an end off."""
    drops = {
        end[0]: Target(_query(draft, index, route), _("Take this stop off the route"), chosen=True)
        for end, route in draft.removals(index).items()
    }
    return drops | {
        added.hexes[-1]: Target(added.draft, _("Add this stop to the route"))
        for added in reversed(additions)
    }
