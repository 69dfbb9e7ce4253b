"""The page as regions. Only those that it lacks are drawn, and the browser morphs them in."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import islice, takewhile, tee
from typing import Any

from django.utils import timezone
from markupsafe import escape
from msgspec import Struct
from msgspec.structs import replace

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.core.view import phrase_in
from spieltisch.web.live.hints import has_hints, standing_hint
from spieltisch.web.markup.parts import Html, as_text, digest_of, safe
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.pages.occupants import level_names
from spieltisch.web.pages.rules import reading
from spieltisch.web.pages.table.base import TablePage
from spieltisch.web.pages.table.log import draw_log, draw_new_lines, event_lines, log_digest
from spieltisch.web.pages.table.result import draw_result
from spieltisch.web.pages.table.state import PageState
from spieltisch.web.screens.base import Drawing, Panel
from spieltisch.web.tables import undo
from spieltisch.web.tables.history import LogEntry
from spieltisch.web.tables.seats import usual_level

MOST_LISTED = 12
"""Of the log's lines that an undo would take back."""
MOST_CUED = 24
"""Of the latest actions, for a page that has missed more."""
_OPTIONAL = dict.fromkeys(("players", "banners", "deal", "notices", "extras", "missed"), "")


class Update(Struct, rename="camel"):
    """What brings a page up to date."""

    regions: dict[str, str]
    new_lines: str
    """For the end of the log."""
    cues: list[dict[str, Any]]
    """What has happened since the page was last drawn, oldest first."""
    state: PageState
    stage: str
    focus: Sequence[str]
    taps_board: bool
    """As in the `Drawing`."""
    revision: int
    earlier: int | None
    later: int | None
    """The moments one move back and one move on."""
    to_act: int | None
    seconds: list[int]
    """That each seat has used."""
    my_turn: bool
    deciding: bool
    online: bool
    chats: bool


def update_for(page: TablePage) -> Update:
    drawing = page.draw()
    regions, stage, tab = _regions(page, drawing)
    to_act = page.loaded.match.to_act if page.loaded.is_running else None
    had, history, played = page.state.digests, page.history, page.played
    digests = {name: digest_of(html) for name, html in regions.items()} | {"log": log_digest(page)}
    lacking = {name: html for name, html in regions.items() if had.get(name) != digests[name]}
    since = page.state.version
    news, cued = tee(() if page.in_history else history.log(page.seat, played, since))
    new_lines = draw_new_lines(page, news) if had.get("log") == digests["log"] else None
    if new_lines is None:
        lacking["log"] = draw_log(page)
    return Update(
        regions={name: as_text(html) for name, html in lacking.items()},
        new_lines=as_text(new_lines or ""),
        cues=_cues(page, cued) if had else [],
        state=replace(
            page.state,
            tab="" if tab == stage else tab,
            missed=page.state.missed and bool(regions["missed"]),
            version=page.table.version,
            digests=digests,
        ),
        stage=stage,
        focus=drawing.focus,
        taps_board=drawing.taps_board and page.deciding,
        revision=page.table.revision,
        earlier=history.moves[history.move_after(played - 1)].start if played else None,
        later=history.moves[history.move_after(played)].end if page.in_history else None,
        to_act=to_act,
        seconds=history.seconds_by_seat(to_act, timezone.now()),
        my_turn=page.my_turn or bool(page.asked_here),
        deciding=page.deciding,
        online=page.is_online,
        chats=page.is_online and not page.access.is_spectator,
    )


def _cues(page: TablePage, news: Iterable[LogEntry]) -> list[dict[str, Any]]:
    return [
        {"by": entry.seat, **cue}
        for entry in reversed(list(islice(news, MOST_CUED)))
        for cue in map(page.screen.cue, entry.events)
        if cue
    ]


def _regions(page: TablePage, drawing: Drawing) -> tuple[dict[str, Html], str, str]:
    """All but the log; what the decision wants on the stage; and the tab that is open."""
    panels = [*drawing.panels, *page.panels()]
    stage = drawing.stage if page.table.started else "controls"
    if page.state.ended:
        result = Panel("result", _("Result"), partial(draw_result, page), "trophy")
        panels.insert(len(drawing.panels), result)
        stage = stage if page.in_history else "result"
    known = "board", "log", *(panel.key for panel in panels)
    tab = page.state.tab if page.state.tab in known else stage
    prompt, controls = page.covering_controls() or _prompt_and_controls(page, drawing)
    tabs = [(one.key, one.title, one.icon, one.place, one.in_bar) for one in panels]
    regions: dict[str, Html] = {
        "tabs": TEMPLATES.part("table/tabs", panels=tabs),
        "tools": _tools(page, [(one.key, one.title, one.icon) for one in panels if not one.in_bar]),
        "prompt": escape(prompt),
        "shortcuts": _shortcuts(page),
        "requests": _requests(page),
        "moment": _moment(page),
        "controls": controls,
        "board": drawing.board,
        "overlay": _sections([one for one in panels if (one.place, one.key) == ("over", tab)]),
        "beside": _sections([one for one in panels if one.place == "beside"]),
        "under": _sections([one for one in panels if one.place == "under"]),
    }
    return _OPTIONAL | regions | page.regions(), stage, tab


def _sections(panels: list[Panel]) -> Html:
    shown = [(panel.key, panel.title, safe(panel.draw())) for panel in panels]
    return TEMPLATES.part("table/panels", panels=shown) if shown else ""


def _prompt_and_controls(page: TablePage, drawing: Drawing) -> tuple[str, Html]:
    if not page.in_history:
        return page.prompt(drawing), page.controls(drawing)
    if not page.may_play_on:
        return drawing.prompt, drawing.controls
    mine, to_act, game = page.access.seats, page.match.to_act, page.table.game
    return drawing.prompt, TEMPLATES.part(
        "table/play_on",
        players=page.match.players,
        my_seat=to_act if to_act in mine else min(mine, default=to_act),
        levels=level_names(game),
        usual_level=usual_level(game),
        controls=safe(drawing.controls),
    )


def _moment(page: TablePage) -> Html:
    if not page.in_history:
        return ""
    return TEMPLATES.part(
        "table/history", played=page.played, all=page.history.played, goes_on=page.is_live
    )


def _tools(page: TablePage, panels: list[tuple[str, str, str]]) -> Html:
    """The top bar of a wide screen, and the menu of a small one."""
    return TEMPLATES.part(
        "table/tools",
        game=page.table.game,
        reading=reading(page.table.game, len(page.loaded.seats), page.loaded.match.options),
        panels=panels,
        may_plan=page.may_plan,
        is_live=page.is_live,
        is_lesson=page.is_lesson,
        has_sound=page.screen.has_sound,
        is_first=not page.played,
        is_last=not page.in_history,
    )


def _shortcuts(page: TablePage) -> Html:
    table = page.table
    return TEMPLATES.part(
        "table/shortcuts",
        may_hint=page.deciding and has_hints(page.loaded),
        may_hurry=table.waits_for_bot and not table.hurry and not page.access.is_spectator,
        may_undo=page.may_undo,
    )


def _requests(page: TablePage) -> Html:
    """What lies on top, whichever tab is open: a request to undo, and a hint."""
    hint = None
    if page.deciding and (given := standing_hint(page.loaded)):
        hint = {
            "action": given.action,
            "phrase": phrase_in(given.action, page.view),
            "reason": language.pick(given.reason),
            "places": page.screen.places(given.action),
        }
    request = _undo_request(page)
    return TEMPLATES.part("table/requests", request=request, hint=hint) if request or hint else ""


def _undo_request(page: TablePage) -> dict[str, Any] | None:
    loaded, history = page.loaded, page.history
    if (request := history.request) is None:
        return None
    going = takewhile(lambda entry: entry.played > request.to, page.log(history.played))
    lines = [line.text for line in islice(event_lines(page.screen, going), MOST_LISTED + 1)]
    return {
        "name": request.name or _("The host"),
        "to": request.to,
        "moves": len(history.moves) - history.move_after(request.to),
        "lines": lines[:MOST_LISTED][::-1],
        "has_more": len(lines) > MOST_LISTED,
        "waiting": loaded.names(request.needs),
        "asked_here": loaded.names(page.asked_here),
        "shares_screen": len(page.access.seats) > 1,
        "spoils_the_deal": undo.spoils_the_deal(loaded),
        "is_mine": undo.is_asking(loaded, page.access),
    }
