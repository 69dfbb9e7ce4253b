"""What a table's page can ask for. A command's second parameter says what it must be sent."""

from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

from msgspec import Struct

from spieltisch.core.language import gettext as _
from spieltisch.core.match import read_action
from spieltisch.core.values import EndGame
from spieltisch.web.learn import tutor
from spieltisch.web.live.hints import give_hint
from spieltisch.web.pages.seating import bot_name, occupant_called
from spieltisch.web.pages.visit import Visit
from spieltisch.web.tables import chat, moves, opening, plans, records, rematch, seats, undo
from spieltisch.web.tables.changes import amend
from spieltisch.web.tables.errors import Forbidden, TableError
from spieltisch.web.tables.models import Table
from spieltisch.web.tables.sitting import Sitting

Reply = dict[str, str] | Sitting | None
"""`go` to an address, or `confirm` a warning. Otherwise the page is drawn again, from this
sitting or a fresh one."""
Command = TypeVar("Command", bound=Callable[[Visit, Any], Reply])

COMMANDS: dict[str, tuple[Callable[[Visit, Any], Reply], type]] = {}


def command(name: str) -> Callable[[Command], Command]:
    def register(function: Command) -> Command:
        COMMANDS[name] = function, get_type_hints(function)["sent"]
        return function

    return register


class Sent(Struct, kw_only=True):
    version: int
    """Of the table, as the page showed it."""
    confirmed: bool = False
    """The player has said yes to the question that this command brought up."""


class Move(Sent):
    action: dict[str, Any]
    sure: bool = False
    """The player wants no warnings."""


class Choice(Sent):
    yes: bool


class Text(Sent):
    text: str


class OneSeat(Sent):
    seat: int
    to: str = ""


@command("move")
def move(visit: Visit, sent: Move) -> Reply:
    action = read_action(visit.match.rules, sent.action)
    moves.check_turn(visit.sitting, visit.visitor, sent.version)
    if visit.table.purpose == Table.Purpose.LESSON:
        tutor.try_move(visit.sitting, action)
        return None
    if not (sent.sure or sent.confirmed) and visit.is_game and visit.deciding:
        visit.match.copy().play(action)  # a refusal comes before a warning
        if warning := visit.screen.warning(visit.scene, action):
            return {"confirm": warning}
    return moves.play(visit.sitting, visit.visitor, sent.version, action)


@command("next")
def read_on(visit: Visit, sent: Sent) -> Reply:
    tutor.read_on(visit.sitting, visit.visitor, sent.version)
    return None


@command("next_lesson")
def next_lesson(visit: Visit, sent: Sent) -> Reply:
    if (following := tutor.coaching(visit).following) is None:
        raise TableError(_("There is no such lesson."))
    return _go(tutor.resume(following, visit.table.game, visit.browser))


@command("undo")
def take_back(visit: Visit, sent: Sent) -> Reply:
    if not sent.confirmed and visit.is_game:
        wish = undo.possible_undo(visit.sitting, visit.visitor)
        if wish and wish.needs:
            return {"confirm": _("This undo concerns other players. Ask them to agree?")}
        if wish and visit.sitting.match.is_over:
            return {"confirm": _("The game is over. Take back your last move and reopen it?")}
    undo.undo(visit.sitting, visit.visitor, sent.version)
    return None


@command("answer")
def answer(visit: Visit, sent: Choice) -> Reply:
    undo.answer(visit.sitting, visit.visitor, sent.version, sent.yes)
    return None


@command("hint")
def hint(visit: Visit, sent: Sent) -> Reply:
    give_hint(visit.sitting, visit.visitor, sent.version)
    return None


@command("hints")
def allow_hints(visit: Visit, sent: Choice) -> Reply:
    visit.sitting.check_game()
    visit.visitor.check_host()
    amend(visit.table, hints=sent.yes)
    return None


@command("hurry")
def hurry(visit: Visit, sent: Sent) -> Reply:
    visit.visitor.check_at_table()
    amend(visit.table, hurry=True)
    return None


@command("chat")
def say(visit: Visit, sent: Text) -> Reply:
    chat.say(visit.sitting, visit.visitor, sent.text)
    return None


@command("seat")
def hand_seat(visit: Visit, sent: OneSeat) -> Reply:
    seats.check_unchanged(visit.sitting, sent.seat, sent.version)
    occupant, name = occupant_called(sent.to), ""
    if occupant.level and not visit.table.started:
        name = bot_name(sent.seat, [seat.name for seat in visit.sitting.seats])
    seats.hand_seat(visit.sitting, visit.visitor, sent.seat, occupant, name)
    return None


@command("leave")
def leave(visit: Visit, sent: OneSeat) -> Reply:
    seats.leave(visit.sitting, visit.visitor, sent.seat)
    return None


@command("stop")
def stop(visit: Visit, sent: Sent) -> Reply:
    visit.sitting.check_game()
    # Bots may have moved while the host was being asked to confirm.
    moves.play(visit.sitting, visit.visitor, visit.table.version, EndGame())
    return None


@command("delete")
def delete(visit: Visit, sent: Sent) -> Reply:
    seats.delete_table(visit.sitting, visit.visitor)
    return {"go": "/"}


@command("plan")
def plan(visit: Visit, sent: Sent) -> Reply:
    visit.sitting.check_game()
    earlier = plans.plan_of(visit.sitting, visit.seat, visit.browser)
    if earlier and earlier.progress.played and not sent.confirmed:
        sample = earlier.progress.sample
        if visit.in_history and sample and sample["played"] != visit.played:
            return {
                "confirm": _("You have a plan from another moment. Drop it, and plan from here?")
            }
        return _go(earlier.table)
    return _go(plans.begin_plan(visit.sitting, visit.seat, visit.played, visit.browser))


@command("plan_afresh")
def plan_afresh(visit: Visit, sent: Sent) -> Reply:
    game, seat = visit.source, visit.planner
    if game is None or visit.is_covered_plan:
        raise Forbidden(_("That is not your seat."))
    if visit.sitting.progress.played and not sent.confirmed:
        return {"confirm": _("Drop the moves of this plan, and start from the game as it stands?")}
    plans.begin_plan(game, seat, game.progress.played, visit.browser)
    return None


@command("rematch")
def play_again(visit: Visit, sent: Sent) -> Reply:
    return _go(rematch.rematch(visit.sitting, visit.visitor))


@command("play_on")
def play_on(visit: Visit, sent: OneSeat) -> Reply:
    if visit.table.purpose != Table.Purpose.LESSON and not records.is_public(visit.sitting):
        raise Forbidden(_("That would show everyone’s secrets, so it waits for the end."))
    seat = visit.sitting.seat(sent.seat)
    origin = Table.Deal.GAME if visit.is_game else Table.Deal.LESSON
    return _go(opening.open_against_bots(visit.match, seat.number, sent.to, visit.browser, origin))


def _go(table: Table) -> Reply:
    return {"go": table.get_absolute_url()}
