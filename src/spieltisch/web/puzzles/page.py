"""The page of a puzzle. A player has one table for all of a game's puzzles."""

from functools import lru_cache

from django.utils import timezone
from django.utils.functional import cached_property

from spieltisch.core import language
from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.core.match import read_action
from spieltisch.web.common.errors import Missing
from spieltisch.web.pages.html import url
from spieltisch.web.pages.table.state import Client, PageState
from spieltisch.web.plans import lines
from spieltisch.web.plans.exercise import Exercise, ExercisePage, Framing
from spieltisch.web.plans.thinking import Marked
from spieltisch.web.puzzles import progress
from spieltisch.web.puzzles.collection import Puzzle, collection_of
from spieltisch.web.tables.history import History
from spieltisch.web.tables.loading import LoadedTable
from spieltisch.web.tables.models import NoSuchTable


def level_names() -> dict[int, str]:
    return {
        1: pgettext("puzzle", "Easy"),
        2: pgettext("puzzle", "Medium"),
        3: pgettext("puzzle", "Hard"),
    }


def find_puzzle(game: str, key: str) -> Puzzle:
    for puzzle in collection_of(game).puzzles:
        if puzzle.key == key:
            return puzzle
    raise Missing(_("There is no such puzzle."))


@lru_cache(maxsize=32)
def history_of(game: str, source: str) -> History:
    return History.of_record(collection_of(game).records[source], timezone.now())


class PuzzlePage(ExercisePage):
    def __init__(self, loaded: LoadedTable, client: Client, state: PageState) -> None:
        if not loaded.access(client.tokens).is_host:
            raise NoSuchTable
        self.puzzle = puzzle = find_puzzle(loaded.table.game, state.puzzle)
        history = lines.up_to(history_of(loaded.table.game, puzzle.source), puzzle.at)
        rules, code = history.match.rules, language.current()
        marked = {
            read_action(rules, each.action): Marked(False, each.loss, 0, each.reasons[code])
            for each in puzzle.wrong
        }
        best, stake = (
            read_action(rules, puzzle.best.action),
            min(each.loss for each in puzzle.wrong),
        )
        exercise = Exercise(puzzle.key, history, best, puzzle.best.reasons[code], stake, marked)
        super().__init__(loaded, client, state, exercise)

    @cached_property
    def solved(self) -> set[str]:
        return progress.solved_by(self.client.browser, self.table.game)

    def framing(self) -> Framing:
        puzzle, game, coaching = self.puzzle, self.table.game, self.screen.coaching
        assert coaching is not None
        puzzles = collection_of(game).puzzles
        place = puzzles.index(puzzle)
        left = [
            each for each in puzzles[place + 1 :] + puzzles[:place] if each.key not in self.solved
        ]
        left.sort(key=lambda each: each.area != puzzle.area)
        player = self.match.players[self.seat or 0]
        return Framing(
            title=f"{coaching.areas()[puzzle.area]} · {level_names()[puzzle.level]}",
            task=_("You are {player}. Find the best move.").format(player=player),
            solved=sum(each.key in self.solved for each in puzzles),
            total=len(puzzles),
            following=left[0].key if left else "",
            ways_out=[(_("Puzzles"), url("puzzles", game))],
        )

    def note_solved(self) -> None:
        if self.puzzle.key not in self.solved:
            progress.note(self.client.browser, self.table.game, self.puzzle.key)
            self.solved.add(self.puzzle.key)
