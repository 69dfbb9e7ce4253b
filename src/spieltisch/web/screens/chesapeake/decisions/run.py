"""The best run, ready to play or to change, and then paying out or withholding its revenue.

The draft has `routes` and the `train` in hand.
"""

from collections.abc import Iterator
from typing import Any

from spieltisch.chesapeake.actions import Pay, Run, Withhold
from spieltisch.chesapeake.events import TrainsRan
from spieltisch.chesapeake.rules import dividends
from spieltisch.chesapeake.runs import best_run_of
from spieltisch.chesapeake.state import SHARE
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake import log
from spieltisch.web.screens.chesapeake.decisions.run_draft import Addition, RunDraft
from spieltisch.web.screens.chesapeake.pointers import slug
from spieltisch.web.screens.chesapeake.previews import change
from spieltisch.web.screens.chesapeake.situation import Decision, MapMarks, Situation, Target
from spieltisch.web.screens.chesapeake.speech import stop_name


def decide(now: Situation) -> Decision:
    state = now.state
    best = best_run_of(state, state.turn.corporation)
    given = now.to_improve if isinstance(now.to_improve, Run) else None
    draft = RunDraft.of(state, (given or best).routes)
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
        "is_given": given is not None,
    }
    targets = {}
    if in_hand is not None:
        additions = sorted(draft.additions(in_hand), key=lambda added: (added[0], len(added[1])))
        context |= {"draft": draft, "additions": additions}
        targets = _targets(draft, in_hand, additions)
    marks = MapMarks(
        routes=draft.routes, targets=targets, focus=[*targets] or log.places(draft.run)
    )
    return Decision(prompt, "run", context, marks)


def _rows(draft: RunDraft, in_hand: int | None) -> Iterator[dict[str, Any]]:
    state = draft.state
    for index, (route, revenue) in enumerate(zip(draft.routes, draft.revenues, strict=True)):
        removals = draft.removals(index) if index == in_hand else {}
        yield {
            "index": index,
            "train": state.operating.trains[index],
            "revenue": revenue,
            "in_hand": index == in_hand,
            "change": draft.query(index, route),
            "stops": [
                {
                    "id": slug("drop", *stop),
                    "hex": stop[0],
                    "name": stop_name(state.board, stop),
                    "value": draft.value(stop),
                    "drop": stop in removals and draft.query(index, removals[stop]),
                }
                for stop in (route.stops if route else ())
            ],
        }


def _targets(draft: RunDraft, index: int, additions: list[Addition]) -> dict[str, Target]:
    """A click adds a stop by the shortest way, or takes an end off."""
    drops = {
        end[0]: Target(draft.query(index, route), _("Take this stop off the route"), chosen=True)
        for end, route in draft.removals(index).items()
    }
    return drops | {
        hexes[-1]: Target(draft.query(index, route), _("Add this stop to the route"))
        for _place, hexes, route in reversed(additions)
    }


def dividend(now: Situation) -> Decision:
    state, corporation, revenue = now.state, now.state.operating, now.state.turn.revenue
    prompt = now.prompt(
        _("{corporation} ({player}): pay out {revenue}, or withhold it"),
        _("{corporation} ({player}) is to pay out or withhold {revenue}"),
        revenue=money(revenue),
    )
    ran = next((e for e in reversed(now.view.events) if isinstance(e, TrainsRan)), None)
    routes = RunDraft.of(state, ran.routes).routes if ran else ()
    if not now.deciding:
        return Decision(prompt, "turn", marks=MapMarks(routes=routes))
    each = _("{amount} a share").format(amount=money(revenue * SHARE // 100))
    treasury = change(corporation.treasury, corporation.treasury + revenue)
    kept = _("treasury {change}").format(change=treasury)
    context = {
        "pay": now.choice(Pay(), _("Pay out"), each),
        "withhold": now.choice(Withhold(), _("Withhold"), kept),
        "payout": dividends.payout(corporation, revenue),
        "players": now.players,
    }
    return Decision(prompt, "dividend", context, MapMarks(routes=routes))
