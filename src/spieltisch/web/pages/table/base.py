"""One browser's page of a table: whose view it shows, at which moment, and what it may ask for.

A subclass holds all in which a game, a plan or a lesson differs.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar, get_type_hints

from django.core.exceptions import TooManyFieldsSent
from django.http import QueryDict
from django.utils.functional import cached_property
from msgspec import Struct
from msgspec.structs import replace

from spieltisch.core.language import gettext as _
from spieltisch.core.match import Match
from spieltisch.core.values import Action
from spieltisch.core.view import View
from spieltisch.web.common.errors import Forbidden
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.screens.base import Drawing, Panel, Scene, Screen
from spieltisch.web.screens.registry import screen_for
from spieltisch.web.tables import moves
from spieltisch.web.tables.history import LogEntry
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Message, Table

_NO_DRAFT = QueryDict()


class Payload(Struct, kw_only=True):
    """What a command is sent."""

    version: int
    """Of the table, as the page showed it."""
    confirmed: bool = False
    """The player has said yes to the question that this command brought up."""


class Go(Struct):
    go: str


class Confirm(Struct):
    confirm: str


Reply = Go | Confirm | LoadedTable | None
"""An address or a question. Otherwise the page is drawn again, from this table or a fresh one."""
Handler = TypeVar("Handler", bound=Callable[[Any, Any], Reply])


class Command(NamedTuple):
    run: Callable[[Any, Any], Reply]
    payload: type[Payload]


class TablePage:
    has_result = True
    """Whether the end of the game brings up the standings."""
    hides_totals = False
    is_lesson = False
    may_play_on = False
    deal_when_played_on = Table.Deal.GAME
    may_undo: bool | None = None
    """None where there is no such button."""
    may_plan = False
    is_live = False
    """Whether there is a game going on, to which the history leads back."""
    is_online = False
    """Whether somebody plays from another device."""
    line_of_play: object = None
    """It changes whenever the page's moves do, other than by the table's own rows."""

    def __init__(self, loaded: LoadedTable, client: Client, state: PageState) -> None:
        self.loaded, self.client = loaded, client
        self.table, self.history = loaded.table, loaded.history
        self.access = loaded.access(client.tokens)
        self.screen: Screen[Any] = screen_for(loaded.table.game)
        played, ended = self.history.played, loaded.match.is_over and self.has_result
        state = self.checked_state(state)
        self.state = replace(
            state,
            at=state.at if state.at is not None and state.at < played else None,
            tab="" if ended and not state.ended and state.at is None else state.tab,
            draft=state.draft if state.played == played else "",
            played=played,
            ended=ended,
        )

    @classmethod
    def command(cls, name: str) -> Callable[[Handler], Handler]:
        """Offer a function to this kind of page. Its `payload` says what it must be sent."""

        def register(function: Handler) -> Handler:
            _commands[cls, name] = Command(function, get_type_hints(function)["payload"])
            return function

        return register

    def find_command(self, name: str) -> Command:
        for kind in type(self).__mro__:
            if command := _commands.get((kind, name)):
                return command
        raise Forbidden(_("That is not possible on this page."))

    @property
    def in_history(self) -> bool:
        return self.state.at is not None

    @property
    def played(self) -> int:
        """How many actions stand at the moment shown."""
        return self.state.played if self.state.at is None else self.state.at

    @cached_property
    def my_turn(self) -> bool:
        return self.loaded.is_running and self.loaded.match.to_act in self.access.seats

    @property
    def asked_here(self) -> frozenset[int]:
        """The page's seats that have yet to answer a request to undo."""
        request = self.history.request
        return request.needs & self.access.seats if request else frozenset()

    @property
    def deciding(self) -> bool:
        return self.my_turn and self.seat is not None and not self.in_history

    @cached_property
    def match(self) -> Match:
        """The game at the moment shown. It holds every secret, so only `view` is drawn."""
        return self.history.at(self.played)

    @cached_property
    def view(self) -> View:
        return self.match.view(self.seat)

    @cached_property
    def scene(self) -> Scene[Any]:
        draft = _NO_DRAFT
        with suppress(TooManyFieldsSent):
            draft = QueryDict(self.state.draft) if self.state.draft else draft
        return Scene(self.view, self.deciding, draft, self.gain_in_plan(), self.is_lesson)

    def log(self, played: int) -> Iterator[LogEntry]:
        return self.history.log(self.seat, played)

    # The rest is for the subclasses.

    def checked_state(self, state: PageState) -> PageState:
        """Without a claim to hold the screen that no longer counts."""
        return replace(state, seat=None)

    @cached_property
    def seat(self) -> int | None:
        """Whose secrets the page may hold."""
        mine, to_act = self.access.seats, self.loaded.match.to_act
        return to_act if to_act in mine else min(mine, default=None)

    def draw(self) -> Drawing:
        return self.screen.draw(self.scene)

    def gain_in_plan(self) -> int | None:
        return None

    def play(self, action: Action, version: int, warn: bool) -> Reply:
        return moves.play(self.loaded, self.access, version, action)

    def covering_controls(self) -> tuple[str, Html] | None:
        """A prompt and controls that stand in place of all others."""
        return None

    def prompt(self, drawing: Drawing) -> str:
        return drawing.prompt

    def controls(self, drawing: Drawing) -> Html:
        """In the present."""
        return drawing.controls

    def panels(self) -> list[Panel]:
        return []

    def regions(self) -> dict[str, Html]:
        """Any of `banners`, `deal`, `players`, `notices`, `extras`, `missed` and `moment`."""
        return {}

    def chat(self, version: int) -> Sequence[Message]:
        """Up to that version, newest first."""
        return ()


_commands: dict[tuple[type, str], Command] = {}
