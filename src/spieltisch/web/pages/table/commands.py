"""What a page can ask for. Plans, lessons and other apps keep their own commands beside them."""

from typing import Any

from spieltisch.core.language import gettext as _
from spieltisch.core.match import read_action
from spieltisch.core.values import EndGame
from spieltisch.web.common.errors import Forbidden
from spieltisch.web.live.hints import give_hint
from spieltisch.web.pages.occupants import bot_name, occupant_called
from spieltisch.web.pages.table.base import Confirm, Go, Payload, Reply, TablePage
from spieltisch.web.pages.table.game import GamePage
from spieltisch.web.players.identity import player_at
from spieltisch.web.tables import chat, courtesy, deadlines, moves, opening, rated, seats, undo
from spieltisch.web.tables.changes import amend


class MovePayload(Payload):
    action: dict[str, Any]
    warnings: bool = True


class YesOrNo(Payload):
    yes: bool


class ChatPayload(Payload):
    text: str


class NamePayload(Payload):
    name: str


class TimePayload(Payload):
    hours: int


class SeatPayload(Payload):
    seat: int
    to: str = ""


@TablePage.command("move")
def move(page: TablePage, payload: MovePayload) -> Reply:
    action = read_action(page.loaded.match.rules, payload.action)
    moves.check_turn(page.loaded, page.access, payload.version)
    return page.play(action, payload.version, warn=payload.warnings and not payload.confirmed)


@TablePage.command("hint")
def hint(page: TablePage, payload: Payload) -> None:
    give_hint(page.loaded, page.access, payload.version)


@TablePage.command("play_on")
def play_on(page: TablePage, payload: SeatPayload) -> Reply:
    if not page.may_play_on:
        rated.refuse(page.table.source or page.table)
        raise Forbidden(_("That would show everyone’s secrets, so it waits for the end."))
    mine, bot = page.loaded.seat(payload.seat), opening.bot_at(payload.to)
    occupants = [opening.HERE if seat is mine else bot for seat in page.loaded.seats]
    table = opening.open_game(
        page.match, occupants, page.client.browser, deal=page.deal_when_played_on
    )
    return Go(table.get_absolute_url())


@GamePage.command("undo")
def take_back(page: GamePage, payload: Payload) -> Reply:
    if not payload.confirmed and (proposal := undo.possible_undo(page.loaded, page.access)):
        if proposal.needs:
            return Confirm(_("This undo concerns other players. Ask them to agree?"))
        if page.loaded.match.is_over:
            return Confirm(_("The game is over. Take back your last move and reopen it?"))
    return undo.undo(page.loaded, page.access, payload.version)


@GamePage.command("answer")
def answer(page: GamePage, payload: YesOrNo) -> Reply:
    return undo.answer(page.loaded, page.access, payload.version, payload.yes)


@GamePage.command("hints")
def allow_hints(page: GamePage, payload: YesOrNo) -> None:
    page.access.check_host()
    rated.refuse(page.table)
    amend(page.table, hints=payload.yes)


@GamePage.command("name")
def name_table(page: GamePage, payload: NamePayload) -> None:
    page.access.check_host()
    amend(page.table, name=opening.table_name(payload.name))


@GamePage.command("time")
def set_time(page: GamePage, payload: TimePayload) -> Reply:
    return deadlines.set_time(page.loaded, page.access, payload.hours or None)


@GamePage.command("nudge")
def nudge(page: GamePage, payload: Payload) -> Reply:
    if not payload.confirmed and (seat := deadlines.awaited(page.loaded)):
        return Confirm(_("Send {name} a friendly nudge?").format(name=seat.name))
    courtesy.nudge(page.loaded, page.access)
    return None


@GamePage.command("hurry")
def hurry(page: GamePage, payload: Payload) -> None:
    page.access.check_at_table()
    amend(page.table, hurry=True)


@GamePage.command("chat")
def say(page: GamePage, payload: ChatPayload) -> None:
    chat.say(page.loaded, page.access, payload.text, player_at(page.client.browser))


@GamePage.command("seat")
def hand_seat(page: GamePage, payload: SeatPayload) -> Reply:
    seats.check_unchanged(page.loaded, payload.seat, payload.version)
    occupant, name = occupant_called(payload.to), ""
    if occupant.level and not page.table.started:
        name = bot_name(payload.seat, page.loaded.match.players)
    return seats.hand_seat(page.loaded, page.access, payload.seat, occupant, name)


@GamePage.command("leave")
def leave(page: GamePage, payload: SeatPayload) -> Reply:
    return seats.leave(page.loaded, page.access, payload.seat)


@GamePage.command("stop")
def stop(page: GamePage, payload: Payload) -> Reply:
    # Bots may have moved while the host was being asked to confirm.
    return moves.play(page.loaded, page.access, page.table.version, EndGame())


@GamePage.command("delete")
def delete(page: GamePage, payload: Payload) -> Reply:
    seats.delete_table(page.loaded, page.access)
    return Go("/")


@GamePage.command("rematch")
def rematch(page: GamePage, payload: Payload) -> Reply:
    table = page.table.rematch = opening.rematch(page.loaded, page.access)
    opening.follow_rematches(page.client.browser, page.table)
    return Go(table.get_absolute_url())
