"""The page of a real game."""

import dataclasses
from collections.abc import Callable, Sequence
from functools import cache
from itertools import dropwhile, islice, takewhile
from typing import ClassVar

from django.utils.functional import cached_property
from msgspec.structs import replace

from spieltisch.catalog import GAMES
from spieltisch.core import language
from spieltisch.core.files import MOST_ACTIONS
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import with_rule
from spieltisch.core.values import Action
from spieltisch.web.markup.parts import Html, digest
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.pages.table import pace, seating
from spieltisch.web.pages.table.base import Confirm, Reply, TablePage
from spieltisch.web.pages.table.log import event_lines
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.screens.base import Drawing, Panel
from spieltisch.web.tables import records, undo
from spieltisch.web.tables.history import Move
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import Message, Seat, Table
from spieltisch.web.tables.rows import By, SeatChanged

MOST_MISSED_LINES = 120
LONGEST_NOTES = 10_000


class GamePage(TablePage):
    # Other apps add to the page here, when Django loads them.
    more_controls: ClassVar[list[Callable[["GamePage"], tuple[Html, Html]]]] = []
    """Each gives what goes under the controls, and a notice that lies on top of all."""
    more_settings: ClassVar[list[Callable[["GamePage"], Html]]] = []
    more_panels: ClassVar[list[Callable[["GamePage"], Panel | None]]] = []
    stylesheets: ClassVar[list[str]] = []
    scripts: ClassVar[list[str]] = []

    def __init__(self, loaded: LoadedTable, client: Client, state: PageState) -> None:
        super().__init__(loaded, client, state)
        self.is_online = any(s.kind in (Seat.Kind.REMOTE, Seat.Kind.OPEN) for s in loaded.seats)
        self.is_live = not loaded.match.is_over
        self.may_play_on = records.is_free(loaded)
        self.may_plan = self.table.started
        if not self.access.is_spectator and (self.is_live or not self.table.rated):
            self.may_undo = not self.history.request and bool(
                undo.last_decision(loaded, self.access)
            )

    def checked_state(self, state: PageState) -> PageState:
        mine, to_act = self.access.seats, self.loaded.match.to_act
        turn_has_passed = to_act in mine and to_act != state.seat
        if state.seat in mine and not turn_has_passed and self.asked_here <= {state.seat}:
            return state
        return replace(state, seat=None)

    @cached_property
    def seat(self) -> int | None:
        if not self.table.started:
            return None
        if len(self.access.seats) > 1 and self.loaded.match.rules.has_secrets:
            return self.state.seat
        return super().seat

    @property
    def downloads(self) -> dict[str, object]:
        return {"table": self.table.id, "has_export": GAMES[self.table.game].export is not None}

    def draw(self) -> Drawing:
        if self.deciding or self.in_history or not self.screen.is_same_for_all(self.view):
            return super().draw()
        return self.loaded.once(self._draw_for_all, (Drawing, language.current()))

    def _draw_for_all(self, _loaded: object) -> Drawing:
        drawing = super().draw()
        panels = [replace(panel, draw=cache(panel.draw)) for panel in drawing.panels]
        return dataclasses.replace(drawing, panels=panels)

    def play(self, action: Action, version: int, warn: bool) -> Reply:
        if warn and self.deciding:
            self.match.copy().play(action)  # a refusal comes before a warning
            if warning := self.screen.warning(self.scene, action):
                return Confirm(warning)
        return super().play(action, version, warn)

    def covering_controls(self) -> tuple[str, Html] | None:
        if not self.table.started:
            return _("The game starts when every seat is taken."), seating.draw_lobby(self)
        to_act = self.loaded.match.to_act
        if to_act is not None and self.my_turn and self.seat is None and not self.in_history:
            if self.asked_here - {to_act}:  # others need the screen to answer
                return _("A request to undo is waiting for an answer"), ""
            name = self.loaded.seats[to_act].name
            hand_over = TEMPLATES.part("table/hand_over", name=name, seat=to_act, may_confirm=True)
            return _("Hand the screen to {name}").format(name=name), hand_over
        return None

    def prompt(self, drawing: Drawing) -> str:
        to_act = self.match.to_act
        if to_act is not None and (seat := self.loaded.seats[to_act]).kind == Seat.Kind.OPEN:
            return _("The game waits for a new player in the seat of {name}").format(name=seat.name)
        return drawing.prompt

    def controls(self, drawing: Drawing) -> Html:
        if not self.match.is_over:
            return drawing.controls
        return TEMPLATES.part(
            "table/ended",
            may_rematch=not self.access.is_spectator,
            has_rematch=bool(self.table.rematch_id),
            downloads=self.downloads,
        )

    def panels(self) -> list[Panel]:
        return [
            *filter(None, (make(self) for make in self.more_panels)),
            *([Panel("notes", _("Notes"), self._notes, "notes")] if self.access.seats else []),
            Panel("table", _("Table"), self._settings, "sliders"),
        ]

    def _notes(self) -> Html:
        """The browser keeps them, under a name that ends when the seat changes hands."""
        if self.seat is None:
            return TEMPLATES.part("table/notes", name=None)
        seat, has_hand_over = self.loaded.seats[self.seat], self.match.rules.has_secrets
        changes = (note for note in self.history.notes if isinstance(note.data, SeatChanged))
        holder = sum(note.seat == seat.number for note in changes)
        return TEMPLATES.part(
            "table/notes",
            name=seat.name,
            key=digest([self.table.id, seat.number, holder]),
            must_ask=len(self.access.seats) > 1 and not has_hand_over,
            longest=LONGEST_NOTES,
        )

    def _settings(self) -> Html:
        more = [draw(self) for draw in self.more_settings]
        return seating.draw_settings(self, self.downloads, more)

    def regions(self) -> dict[str, Html]:
        more = [draw(self) for draw in self.more_controls]
        more.append((pace.draw_if_slow(self), ""))
        if self.access.is_spectator and self.loaded.people and self.is_live:
            more.append(("", TEMPLATES.part("table/watching", table=self.table.id)))
        return {
            "players": seating.draw_players(self) if self.is_online else "",
            "banners": self._fault(),
            "deal": self._deal(),
            "extras": _all([controls for controls, _notice in more]),
            "notices": _all([notice for _controls, notice in more]),
            "missed": self._missed(),
        }

    def chat(self, version: int) -> Sequence[Message]:
        if self.access.is_spectator:  # they do not listen in
            return ()
        said = self.table.messages.filter(version__lte=version).order_by("-id")
        return list(said[: self.state.lines + 1])

    def _deal(self) -> Html:
        """Who may know it."""
        history, deal = self.history, "" if self.loaded.match.is_over else self.table.deal
        reopened = deal and any(undone.reopens for undone in history.undos_since(0))
        if reopened and self.match.rules.has_secrets:
            deal = Table.Deal.REOPENED
        return TEMPLATES.part("table/deal", deal=deal) if deal else ""

    def _fault(self) -> Html:
        if not (history := self.history).is_stuck:
            return ""
        fault, limit = history.fault and with_rule(history.fault), history.is_full and MOST_ACTIONS
        return TEMPLATES.part("table/fault", fault=fault, limit=limit)

    def _missed(self) -> Html:
        """What happened since the player's last turn, up to the start of their present one."""
        seat, match = self.seat, self.match
        if seat is None or self.in_history or match.is_over:
            return ""

        def is_own(move: Move) -> bool:
            return move.seat == seat and move.by not in (By.ORDER, By.BOT)

        backwards = reversed(self.history.moves)
        earlier = dropwhile(is_own, backwards) if self.deciding else backwards
        missed = list(takewhile(lambda move: not is_own(move), earlier))
        if len(missed) < 2:
            return ""
        start, end = missed[-1].start, missed[0].end
        entries = takewhile(
            lambda entry: entry.played > start, self.log(end) if self.state.missed else ()
        )
        rounds: list[str] = []
        by_player: dict[str, list[str]] = {}
        for line in reversed(list(islice(event_lines(self.screen, entries), MOST_MISSED_LINES))):
            if line.kind == "heading":
                rounds.append(line.text)
            else:
                by_player.setdefault(line.name, []).append(line.text)
        then, now = (match.rules.scores(match.steps[n].state)[seat] for n in (start, end))
        return TEMPLATES.part(
            "table/missed",
            moves=len(missed),
            rounds=rounds,
            by_player=by_player,
            then=self.screen.amount(then),
            now=self.screen.amount(now),
        )


def _all(parts: Sequence[Html]) -> Html:
    return TEMPLATES.part("table/all", parts=parts) if any(parts) else ""
