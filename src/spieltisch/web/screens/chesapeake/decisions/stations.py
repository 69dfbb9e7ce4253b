"""Choosing a city for a station. The draft has `site`, such as F8.0."""

from functools import partial
from typing import Any

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import Pass, PlaceStation
from spieltisch.chesapeake.rules import stations, track
from spieltisch.chesapeake.state import State
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import Refusal
from spieltisch.web.screens.chesapeake.previews import cost_note, revenue_note
from spieltisch.web.screens.chesapeake.situation import Decision, MapMarks, Situation, Target


def free_one_is_due(state: State) -> bool:
    """C59."""
    return state.turn.power is not None and state.turn.power not in track.PAIRS


def decide(now: Situation) -> Decision:
    state, sites = now.state, now.legal(PlaceStation)
    prompt = now.prompt(
        _("{corporation} ({player}): place a station, or pass"),
        _("{corporation} ({player}) may place a station"),
    )
    if not now.deciding:
        return Decision(prompt, "turn")
    cost = 0 if state.turn.power else stations.next_cost(state) or 0
    chosen = next((s for s in sites if _draft(s) == f"site={now.drafted('site')}"), None)
    chosen = sites[0] if len(sites) == 1 else chosen
    context: dict[str, Any] = {
        "cost": cost,
        "board": state.board,
        "sites": sites,
        "chosen": chosen,
        "draft_of": _draft,
        "leave": now.choice(Pass(), _("Place no station")),
    }
    # On a hex with two open cities, a click goes to the one that is not chosen.
    targets = {
        site.hex: Target(
            _draft(site), _("Choose this city"), bool(chosen and chosen.hex == site.hex)
        )
        for site in sorted(sites, key=lambda site: site is not chosen)
    }
    preview = None
    if chosen:
        preview = state.board.place(state.turn.corporation, (chosen.hex, chosen.stop))
        notes = cost_note(cost), revenue_note(state, preview)
        context["confirm"] = now.choice(chosen, _("Place the station"), *notes)
    why_not = partial(_why_not, state)
    marks = MapMarks(preview, targets=targets, why_not=why_not, focus=list(targets))
    return Decision(prompt, "station", context, marks)


def _draft(site: PlaceStation) -> str:
    return f"site={site.hex}.{site.stop}"


def _why_not(state: State, hex_id: str) -> Refusal | None:
    has_city = any(stop.kind == "city" for stop in state.board.faces[hex_id].stops)
    return rules.refusal(state, PlaceStation(hex_id, 0)) if has_city else None
