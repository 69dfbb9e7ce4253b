"""One game in progress: its positions, and the checked way to add one."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, Self

import msgspec

from spieltisch.core.files import AnyPath, write_document
from spieltisch.core.game import AnyGame
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import IllegalAction, Misplay, RecordError, quoted, refuse
from spieltisch.core.setup import chance, read_options, read_players, read_setup
from spieltisch.core.values import Action, EndGame, Event, Options, convert_tagged
from spieltisch.core.view import View

FORMAT = 1


class Step(msgspec.Struct, frozen=True, gc=False):
    """A position and what led to it. A match's first step has no seat and no action."""

    state: Any
    events: Sequence[Event]
    seat: int | None = None
    action: Action | None = None
    imported: bool = False


class Match:
    """A game in progress. Get one from `spieltisch.new`, `spieltisch.load` or `view.sample`.

    Only what docs/library.md names is public; `rules`, `steps`, `state` and the like are not.
    """

    def __init__(
        self, rules: AnyGame, players: tuple[str, ...], options: Any, setup: Any, first: Step
    ) -> None:
        self.rules = rules
        self.players = players
        self.options = options
        self.setup = setup
        self.steps = [first]
        self._seen: dict[int | None, tuple[int, tuple[Event, ...]]] = {}

    @classmethod
    def start(
        cls,
        rules: AnyGame,
        players: Sequence[str],
        *,
        seed: int | None = None,
        options: Mapping[str, Any] | Options | None = None,
        setup: object = None,
    ) -> Self:
        names = read_players(rules, players)
        chosen = read_options(rules, options)
        if setup is None:
            deal = rules.deal(len(names), chosen, chance(seed))
        else:
            deal = read_setup(rules, setup)
        state, events = rules.start(len(names), chosen, deal)
        _check_guarded(rules, events)
        return cls(rules, names, chosen, deal, Step(state, events))

    @classmethod
    def sampled(cls, rules: AnyGame, view: View, seed: int | None, bounded: bool = True) -> Self:
        """A match that begins at a position dealt to agree with the view."""
        state = (rules.sample if bounded else rules.sample_unbounded)(view, chance(seed))
        return cls(rules, view.players, view.options, None, Step(state, view.events))

    @property
    def state(self) -> Any:
        return self.steps[-1].state

    @property
    def to_act(self) -> int | None:
        """The seat to decide, counted from 0; None when the game is over."""
        return self.rules.to_act(self.steps[-1].state)

    @property
    def is_over(self) -> bool:
        return self.to_act is None

    @property
    def scores(self) -> list[int]:
        """Doubloons or worth by seat, as it stands."""
        return list(self.rules.scores(self.state))

    @property
    def actions(self) -> list[Action]:
        """What has been played."""
        return [step.action for step in self.steps if step.action is not None]

    def legal_actions(self) -> Sequence[Action]:
        """Never empty before the end. `play` accepts everything in it."""
        return self.rules.legal_actions(self.steps[-1].state)

    def play(self, action: Action | Mapping[str, Any], *, seat: int | None = None) -> list[Event]:
        """Play an action or its JSON form, and return the events.

        Raises `IllegalAction`, and then nothing has changed.
        """
        return list(self.advance(action, seat).events)

    def advance(
        self, action: Action | Mapping[str, Any], seat: int | None = None, imported: bool = False
    ) -> Step:
        rules, state = self.rules, self.steps[-1].state
        to_act = rules.to_act(state)
        if to_act is None:
            raise IllegalAction(refuse(None, Misplay.GAME_OVER))
        if type(action) not in rules.action_types:
            if isinstance(action, Mapping) and "seat" in action:  # as in a saved game
                self._check_turn(action["seat"], to_act)
            action = read_action(rules, action)
        if seat is not None:
            self._check_turn(seat, to_act)
        assert isinstance(action, Action)
        if type(action) is EndGame:
            state, events = rules.stop(state)
        else:
            state, events = rules.apply(state, action, imported)
        _check_guarded(rules, events)
        step = Step(state, events, to_act, action, imported)
        self.steps.append(step)
        return step

    def advance_unchecked(self, action: Action) -> None:
        """For an action that is known to be legal."""
        before = self.steps[-1].state
        state, events = self.rules.apply_unchecked(before, action)
        _check_guarded(self.rules, events)
        self.steps.append(Step(state, events, self.rules.to_act(before), action))

    def _check_turn(self, seat: object, to_act: int) -> None:
        if seat != to_act:
            raise IllegalAction(refuse(None, Misplay.OUT_OF_TURN, player=self.players[to_act]))

    def undo(self) -> None:
        """Take back the last action. Raises `IndexError` if there is none."""
        if len(self.steps) == 1:
            raise IndexError(_("There is nothing to undo."))
        self.rewind(len(self.steps) - 2)

    def rewind(self, played: int) -> None:
        """Go back to the position after that many actions."""
        del self.steps[played + 1 :]
        self._seen = {seat: seen for seat, seen in self._seen.items() if seen[0] <= played + 1}

    def copy(self) -> Self:
        """An independent match at the same position, with the same history."""
        twin = type(self)(self.rules, self.players, self.options, self.setup, self.steps[0])
        twin.steps = self.steps.copy()
        twin._seen = self._seen.copy()
        return twin

    __copy__ = copy

    def at(self, played: int) -> Self:
        """A copy that stands after that many actions."""
        twin = self.copy()
        twin.rewind(played)
        return twin

    def view(self, seat: int | None) -> View:
        """What that seat may know; None is a spectator."""
        if seat is not None:
            if seat not in range(len(self.players)):
                raise ValueError(_("There is no seat {seat}.").format(seat=quoted(seat)))
            seat = operator.index(seat)  # NumPy's integers have no JSON form
        to_act = self.to_act
        deciding = seat is not None and seat == to_act
        return self.rules.view(
            self.state,
            {
                "game": self.rules.name,
                "players": self.players,
                "seat": seat,
                "to_act": to_act,
                "legal_actions": tuple(self.legal_actions()) if deciding else (),
                "events": self.events_seen_by(seat),
            },
        )

    def events_seen_by(self, seat: int | None) -> tuple[Event, ...]:
        """Kept, and handed on to copies, so that only new steps are ever looked at."""
        seat = seat if self.rules.has_secrets else None  # all see the same
        steps, events = self._seen.get(seat, (0, ()))
        fresh = [event.seen_by(seat) for step in self.steps[steps:] for event in step.events]
        events += tuple([event for event in fresh if event is not None])
        self._seen[seat] = (len(self.steps), events)
        return events

    def snapshot(self) -> dict[str, Any]:
        """The position as a trace line."""
        return self.rules.snapshot(self.state, self.players)

    def record(self) -> dict[str, Any]:
        """The saved game, as JSON data."""
        if self.setup is None:
            raise RecordError(_("A sampled match has no record, so it cannot be saved."))
        imported = max((n for n, step in enumerate(self.steps) if step.imported), default=0)
        return {
            "format": FORMAT,
            "game": self.rules.name,
            "rules": self.rules.revision,
            "players": list(self.players),
            "options": self.options.as_dict(),
            "setup": msgspec.json.decode(msgspec.json.encode(self.setup)),
            **({"imported": imported} if imported else {}),
            "actions": [
                {"seat": step.seat, **step.action.as_dict()}
                for step in self.steps
                if step.action is not None
            ],
        }

    def save(self, path: AnyPath) -> None:
        """Write the whole file or none of it, gzipped if its name ends in `.gz`."""
        write_document(path, self.record())

    def _repr_svg_(self) -> str:
        return self.rules.draw(self.view(None))

    def __repr__(self) -> str:
        return f"<Match of {self.rules.title}, {len(self.steps) - 1} actions played>"


def _check_guarded(rules: AnyGame, events: Sequence[Event]) -> None:
    """So that a new kind of event cannot show a secret because nobody thought of it."""
    if rules.has_secrets:
        for event in events:
            if type(event).seen_by is Event.seen_by:
                kind = type(event).__name__
                raise TypeError(f"{kind} must be a PublicEvent, or say in seen_by who sees what.")


def read_action(rules: AnyGame, form: object) -> Action:
    """The action that a JSON form stands for."""
    if isinstance(form, EndGame):
        return form
    if isinstance(form, Mapping):
        form = {key: value for key, value in form.items() if key != "seat"}
    kinds: tuple[type[Action], ...] = (*rules.action_types, EndGame)
    try:
        return convert_tagged(form, kinds)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise IllegalAction(refuse(None, Misplay.MALFORMED, detail=str(error))) from None
