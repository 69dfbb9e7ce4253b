"""Playing a record through, whichever format it came in."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, NamedTuple

import msgspec

from spieltisch.core.files import check_length_of
from spieltisch.core.game import AnyGame
from spieltisch.core.language import gettext as _
from spieltisch.core.match import FORMAT, Match
from spieltisch.core.refusals import IllegalAction, RecordError, printable, with_rule


class Entry(NamedTuple):
    """One action of a record. `play` makes its moves, which may be several or none."""

    id: int
    play: Callable[[], object]
    traced: bool = True


@dataclass(frozen=True)
class Replay:
    """A match at its start, and the entries that play it, by rising id. Good for one pass."""

    match: Match
    entries: Sequence[Entry]
    last_id: int
    """The highest id in the file, whether or not that action still stands."""
    caveat: str = ""
    """A sentence to follow the refusal of an action."""

    def steps(self, until: int | None = None) -> Iterator[Entry]:
        """Play the entries one by one, yielding each once `match` stands after it."""
        if until is not None and not 0 <= until <= self.last_id:
            message = _("There is no action {id}; the last one is {last}.")
            raise RecordError(message.format(id=printable(until), last=self.last_id))
        for entry in self.entries:
            if until is not None and entry.id > until:
                return
            played = len(self.match.steps) - 1
            try:
                entry.play()
            except IllegalAction as error:
                self.match.rewind(played)
                message = _("Action {id} is illegal: {reason}")
                message = message.format(id=entry.id, reason=with_rule(error.refusal))
                message = f"{message} {self.caveat}".rstrip()
                raise RecordError(message, entry.id, error.rule, self.match) from error
            yield entry

    def run(self, until: int | None = None) -> Match:
        for _entry in self.steps(until):
            pass
        return self.match


class SavedGame(msgspec.Struct, frozen=True):
    format: Annotated[int, msgspec.Meta(ge=1)]
    game: str
    rules: Annotated[int, msgspec.Meta(ge=1)]
    players: list[str]
    setup: dict[str, Any]
    actions: list[dict[str, Any]]
    options: dict[str, Any] = {}
    imported: Annotated[int, msgspec.Meta(ge=0)] = 0


def read_saved_game(document: Mapping[str, Any], find_game: Callable[[str], AnyGame]) -> Replay:
    version = document.get("format")
    if isinstance(version, int) and version > FORMAT:
        message = _("The file has format {version}, which needs a newer Spieltisch.")
        raise RecordError(message.format(version=printable(version)))
    check_length_of(document)
    try:
        saved = msgspec.convert(document, SavedGame)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise RecordError(
            _("The saved game is damaged: {detail}.").format(detail=printable(error))
        ) from None
    rules = find_game(saved.game)
    if saved.rules > rules.revision:
        message = _(
            "The file follows revision {revision} of the rules, which needs a newer Spieltisch."
        )
        raise RecordError(message.format(revision=printable(saved.rules)))
    match = Match.start(rules, saved.players, options=saved.options, setup=saved.setup)
    entries = [
        Entry(played, partial(match.advance, action, imported=played <= saved.imported))
        for played, action in enumerate(saved.actions, start=1)
    ]
    return Replay(match, entries, len(entries))
