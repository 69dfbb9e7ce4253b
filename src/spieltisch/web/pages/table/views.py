"""The table page, and the one route by which it asks for anything."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST, require_safe

from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import IllegalAction, SetupError
from spieltisch.web.common.browsers import browser_in
from spieltisch.web.common.errors import Forbidden, Missing, RequestError
from spieltisch.web.common.threads import HINTS, served_by
from spieltisch.web.markup.parts import safe
from spieltisch.web.pages.account import visiting
from spieltisch.web.pages.html import render
from spieltisch.web.pages.table import commands, pace  # noqa: F401 (commands register themselves)
from spieltisch.web.pages.table.base import Confirm, Go, TablePage
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.pages.table.lesson import LessonPage
from spieltisch.web.pages.table.regions import Update, update_for
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.players.members import check_member
from spieltisch.web.tables.access import tokens_of
from spieltisch.web.tables.changes import announcing_afterwards
from spieltisch.web.tables.chat import LONGEST_MESSAGE
from spieltisch.web.tables.loading import LoadedTable, Unreadable, load
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.seats import delete_table

PAGES: dict[str, Callable[[LoadedTable, Client, PageState], TablePage]] = {
    Table.Purpose.PLAY: GamePage,
    Table.Purpose.LESSON: LessonPage,
}
"""Other apps add theirs."""
IN_ADDRESS = ("at", "tab", "whose", "line", "puzzle")


class CommandRequest(msgspec.Struct):
    state: PageState
    payload: dict[str, Any]


def page_of(loaded: LoadedTable, client: Client, state: PageState) -> TablePage:
    return PAGES[loaded.table.purpose](loaded, client, state)


def client_of(request: HttpRequest, table_id: str) -> Client:
    browser, origin = browser_in(request.COOKIES), f"{request.scheme}://{request.get_host()}"
    return Client(browser, origin, admitted(browser, table_id))


def admitted(browser: str, table_id: str) -> frozenset[str]:
    """The browser's tokens. Whoever has none may need to be a member to watch."""
    if not (tokens := tokens_of(browser, table_id)):
        check_member(browser)
    return tokens


def game_page(request: HttpRequest, table_id: str) -> GamePage:
    """For a file, which only a real game has."""
    page = page_of(load(table_id), client_of(request, table_id), PageState())
    if not isinstance(page, GamePage):
        raise Forbidden(_("That is not possible on this page."))
    return page


@require_safe
def table(request: HttpRequest, table_id: str) -> HttpResponse:
    shared = {name: request.GET[name] for name in IN_ADDRESS if name in request.GET}
    try:
        state = msgspec.convert({**shared, "ended": "tab" in shared}, PageState, strict=False)
    except msgspec.ValidationError:
        raise Missing(_("This game has no such moment.")) from None
    loaded, client = load(table_id), client_of(request, table_id)
    try:
        page = page_of(loaded, client, state)
    except Unreadable as error:
        deletable = loaded.access(client.tokens).is_host and table_id
        return render(request, "error", error.status, message=error, deletable=deletable)
    update, device = update_for(page), visiting(request)
    player = device.player if device else None
    return render(
        request,
        "table/page",
        game=loaded.table.game,
        title=loaded.table.name or loaded.match.rules.title,
        regions={name: safe(html) for name, html in update.regions.items()},
        page=msgspec.to_builtins(msgspec.structs.replace(update, regions={})),
        stylesheets=[*page.screen.stylesheets, *GamePage.stylesheets],
        scripts=[*page.screen.scripts, *GamePage.scripts],
        artwork=safe(page.screen.artwork()),
        place_size=page.screen.place_size,
        steady_board=page.screen.steady_board,
        longest_message=LONGEST_MESSAGE,
        reader={
            "switches": player.switches if player else {},
            "read": pace.read_by(player, page),
            "isBorrowing": bool(device and device.lender_id),
        },
    )


@require_POST
def do(request: HttpRequest, table_id: str, name: str) -> HttpResponse:
    """A refusal is an ordinary answer to a page; the API is the place for statuses."""
    answer: object
    try:
        with announcing_afterwards() if name == "move" else nullcontext():
            answer = _carry_out(request, table_id, name)
    except IllegalAction as error:
        answer = {"error": str(error), "rule": error.rule}
    except (RequestError, SetupError) as error:
        answer = {"error": str(error)}
    return HttpResponse(msgspec.json.encode(answer), content_type="application/json")


@served_by(HINTS)
def hint(request: HttpRequest, table_id: str) -> HttpResponse:
    return do(request, table_id, "hint")


@require_POST
def delete(request: HttpRequest, table_id: str) -> HttpResponse:
    """For a table that cannot be opened, and so has no page to send a command."""
    loaded = load(table_id)
    delete_table(loaded, loaded.access(client_of(request, table_id).tokens))
    return redirect("home")


def _carry_out(request: HttpRequest, table_id: str, name: str) -> Update | Go | Confirm:
    try:
        asked = msgspec.json.decode(request.body, type=CommandRequest)
    except (ValueError, RecursionError):
        raise _not_understood() from None
    client = client_of(request, table_id)
    page = page_of(load(table_id), client, asked.state)
    if name == "look":
        return update_for(page)
    command = page.find_command(name)
    try:
        payload = msgspec.convert(asked.payload, command.payload, strict=False)
    except ValueError:
        raise _not_understood() from None
    if isinstance(reply := command.run(page, payload), Go | Confirm):
        return reply
    return update_for(page_of(reply or load(table_id), client, page.state))


def _not_understood() -> RequestError:
    return RequestError(_("The server did not understand that. Reload the page."))
