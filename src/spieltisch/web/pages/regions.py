"""The table page as regions, each of which the browser morphs into place."""

from bisect import bisect_left, bisect_right
from functools import partial
from itertools import islice, takewhile
from operator import attrgetter
from typing import Any

import msgspec
from django.template.loader import render_to_string
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from spieltisch.core import language
from spieltisch.core.files import MOST_ACTIONS
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import with_rule
from spieltisch.core.values import phrase
from spieltisch.web.fragments import fragment
from spieltisch.web.learn.tutor import coaching, prompt_without_move
from spieltisch.web.live.hints import standing_hint
from spieltisch.web.markup.parts import drawn
from spieltisch.web.pages import extras, seating
from spieltisch.web.pages.log import draw_log, happenings
from spieltisch.web.pages.missed import missed
from spieltisch.web.pages.planning import effects
from spieltisch.web.pages.result import draw_result, has_export
from spieltisch.web.pages.visit import Visit
from spieltisch.web.screens.base import Drawing, Panel
from spieltisch.web.tables import records, undo
from spieltisch.web.tables.models import Seat, Table

MOST_LISTED = 12
"""Of the log's lines that an undo would take back."""


def render_page(visit: Visit) -> dict[str, Any]:
    drawing = visit.screen.draw(visit.scene)
    panels = _panels(visit, drawing)
    if visit.outlook.tab not in ("board", "log", *(panel.key for panel in panels)):
        visit.outlook = msgspec.structs.replace(visit.outlook, tab="board")
    tab, prompt = visit.outlook.tab, _prompt(visit, drawing)

    tabs = [{"key": panel.key, "title": panel.title, "beside": panel.beside} for panel in panels]
    # Without what depends on the reader, all pages share one drawing.
    seats = [row | {"status": "", "is_mine": False} for row in seating.seat_rows(visit)]

    regions = {
        "players": fragment("table/players.html", {"seats": seats, "is_online": visit.is_online}),
        "tools": fragment("table/tools.html", _tools(visit)),
        "prompt": escape(prompt),
        "requests": _notices("requests", visit, _requests(visit)),
        "controls": _controls(visit, drawing),
        "extras": extras.drawn(extras.under_controls, visit),
        "banners": _notices("banners", visit, _banners(visit)),
        "tabs": fragment("table/tabs.html", {"panels": tabs, "tab": tab}),
        "board": drawn(drawing.board),
        "overlay": "".join(_section(p, tab) for p in panels if p.key == tab and not p.beside),
        "beside": "".join(_section(panel, tab) for panel in panels if panel.beside),
        "missed": fragment("table/missed.html", {"missed": missed(visit)}),
        "log": draw_log(visit),
    }
    return {
        "regions": {name: str.__str__(html) for name, html in regions.items()},
        "revision": visit.table.revision,
        "version": visit.table.version,
        "outlook": msgspec.to_builtins(visit.outlook),
        "myTurn": visit.my_turn or _must_answer(visit),
        "deciding": visit.deciding,
        "online": visit.is_online,
        "chats": visit.is_online and not visit.visitor.is_spectator,
    }


def _panels(visit: Visit, drawing: Drawing) -> list[Panel]:
    panels = list(drawing.panels)
    if visit.outlook.ended:
        panels.insert(0, Panel("result", _("Result"), partial(draw_result, visit)))
    panels += filter(None, (make(visit) for make in extras.panels))
    if visit.is_game:
        panels.append(Panel("table", _("Table"), partial(seating.draw_table_panel, visit)))
    return panels


def _section(panel: Panel, tab: str) -> str:
    classes = "panel open" if panel.key == tab else "panel"
    markup = '<section id="panel-{}" class="{}" aria-label="{}" tabindex="0">{}</section>'
    return format_html(markup, panel.key, classes, panel.title, mark_safe(drawn(panel.draw())))


def _notices(name: str, visit: Visit, context: dict[str, Any]) -> str:
    """Most pages have none."""
    if not any(context.values()):
        return ""
    return render_to_string(f"table/{name}.html", {"visit": visit, **context})


def _prompt(visit: Visit, drawing: Drawing) -> str:
    if not visit.table.started:
        return _("The game starts when every seat is taken.")
    if visit.is_covered_plan:
        name = visit.sitting.seats[visit.planner or 0].name
        return _("This is the plan of {name}").format(name=name)
    if _waits_for_a_guest(visit):
        message = _("The game waits for a new player in the seat of {name}")
        return message.format(name=_next_name(visit))
    if visit.awaits_hand_over and not visit.in_history:
        return _("Hand the screen to {name}").format(name=_next_name(visit))
    if visit.table.lesson and not visit.in_history:
        return prompt_without_move(visit.sitting) or drawing.prompt
    return drawing.prompt


def _waits_for_a_guest(visit: Visit) -> bool:
    to_act = None if visit.in_history else visit.match.to_act
    return to_act is not None and visit.sitting.seats[to_act].kind == Seat.Kind.OPEN


def _next_name(visit: Visit) -> str:
    return visit.sitting.seats[visit.sitting.match.to_act or 0].name


def _controls(visit: Visit, drawing: Drawing) -> str:
    sitting = visit.sitting
    context: dict[str, Any] = {"visit": visit, "controls": mark_safe(drawn(drawing.controls))}
    if not visit.table.started:
        name = "lobby"
        context |= {"seats": seating.seat_rows(visit), "invitation": seating.invitation(visit)}
    elif visit.is_covered_plan:
        name, seat = "hand_over", visit.planner or 0
        context |= {"name": visit.may_uncover and sitting.seats[seat].name, "seat": seat}
    elif visit.in_history:
        name, mine, to_act = "history", visit.visitor.seats, visit.match.to_act
        context |= {
            "may_play_on": records.is_public(sitting),
            "levels": seating.level_names(),
            "my_seat": to_act if to_act in mine else min(mine, default=to_act),
        }
    elif visit.awaits_hand_over:
        name = "hand_over"
        context |= {"name": _next_name(visit), "seat": sitting.match.to_act}
    elif sitting.match.is_over and visit.is_game:
        name = "ended"
        context |= {"has_export": has_export(visit)}
    else:
        return drawn(drawing.controls)
    return render_to_string(f"table/{name}.html", context)


def _tools(visit: Visit) -> dict[str, Any]:
    sitting, played = visit.sitting, visit.played
    moves, end = sitting.progress.moves, attrgetter("end")
    before, after = bisect_left(moves, played, key=end), bisect_right(moves, played, key=end)
    wish = None if sitting.progress.request else undo.possible_undo(sitting, visit.visitor)
    return {
        "game": visit.table.game,
        "may_hint": visit.deciding and visit.table.hints,
        "has_undo": not (visit.visitor.is_spectator or visit.table.lesson or visit.is_covered_plan),
        "undo": wish is not None,
        "earlier": moves[before].start if played else None,
        "later": moves[after].end if after < len(moves) else None,
        "may_plan": visit.is_game and visit.table.started and not visit.match.is_over,
    }


def _must_answer(visit: Visit) -> bool:
    request = visit.sitting.progress.request
    return request is not None and bool(request.needs & visit.visitor.seats)


def _requests(visit: Visit) -> dict[str, Any]:
    """What stands above the controls: a request to undo, a hint, a bot at work."""
    sitting, context = visit.sitting, dict[str, Any]()
    if request := sitting.progress.request:
        lines = happenings(visit, sitting.progress.played)
        going = takewhile(lambda line: (line.played or 0) > request.to, lines)
        listed = [line.text for line in islice(going, MOST_LISTED + 1)]
        agreeing = sorted(request.needs & visit.visitor.seats)
        context["wish"] = {
            "lines": listed[:MOST_LISTED][::-1],
            "has_more": len(listed) > MOST_LISTED,
            "at_this_screen": len(visit.visitor.seats) > 1
            and language.listing([sitting.seats[n].name for n in agreeing]),
            "name": request.name or _("The host"),
            "to": request.to,
            "moves": sum(move.end > request.to for move in sitting.progress.moves),
            "waiting": language.listing([sitting.seats[n].name for n in sorted(request.needs)]),
            "spoils_the_deal": undo.spoils_the_deal(sitting),
            "must_answer": _must_answer(visit),
            "is_mine": undo.is_asking(sitting, visit.visitor),
        }
    if visit.deciding and (hint := standing_hint(sitting)):
        context["hint"] = {
            "action": hint.action,
            "phrase": phrase(hint.action, sitting.match.players),
            "reason": language.pick(hint.reason),
            "places": visit.screen.places(hint.action),
        }
    may_hurry = not visit.table.hurry and not visit.visitor.is_spectator
    return context | {"may_hurry": may_hurry and visit.table.waits_for_bot}


def _banners(visit: Visit) -> dict[str, Any]:
    fault, purpose = visit.sitting.progress.fault, visit.table.purpose
    sample, source, deal = visit.sitting.progress.sample, visit.source, visit.table.deal
    if deal and visit.match.rules.has_secrets:
        reopened = any(undo.data.get("reopens") for undo in visit.sitting.progress.undos_since(0))
        deal = Table.Deal.REOPENED if reopened else deal
    return {
        "fault": fault and with_rule(fault),
        "is_full": visit.sitting.progress.is_full and MOST_ACTIONS,
        "deal": visit.is_game and not visit.sitting.match.is_over and deal,
        "is_plan": purpose == Table.Purpose.PLAN,
        "is_behind": sample and source and sample["played"] != source.progress.played,
        "effects": purpose == Table.Purpose.PLAN and effects(visit),
        "coaching": purpose == Table.Purpose.LESSON and coaching(visit),
    }
