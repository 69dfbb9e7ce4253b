"""Variations and comments beside a game. A position is a line and a number of actions played."""

import unicodedata
from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from spieltisch.core.language import gettext as _
from spieltisch.core.language import number
from spieltisch.web.common.errors import TooLarge

GAME = 0
"""The line that was really played."""
MOST_VARIATIONS = 100
MOST_MOVES = 1_000
MOST_COMMENTS = 200
LONGEST_COMMENT = 1_000


class Deal(Struct, frozen=True):
    """What `seat` could not know, dealt afresh."""

    seat: int | None
    seed: int
    bounded: bool


class Ply(Struct):
    """A decision with the actions that it forced."""

    actions: list[dict[str, Any]]
    seat: int
    words: dict[str, str]
    """In each language, so that the tree can be listed without playing it through."""


class Variation(Struct):
    id: int
    parent: int
    start: int
    """How many actions of the parent stand before it."""
    version: int
    """Of the game's table when it was begun, which tells if an undo has taken its start away."""
    deal: Deal | None
    """None for the real one."""
    moves: list[Ply]

    @property
    def end(self) -> int:
        return self.start + sum(len(ply.actions) for ply in self.moves)

    def placed(self) -> Iterator[tuple[int, Ply]]:
        """Each move, with how many actions stand before it."""
        at = self.start
        for ply in self.moves:
            yield at, ply
            at += len(ply.actions)


class Comment(Struct):
    line: int
    at: int
    version: int
    text: str


class Tree(Struct):
    variations: list[Variation] = []
    """Each after its parent."""
    comments: list[Comment] = []
    solved: list[int] = []
    """The findings whose better move has been found in practice."""
    is_shared: bool = False
    last_id: int = GAME

    def find(self, line: int) -> Variation | None:
        return next((each for each in self.variations if each.id == line), None)

    def path(self, line: int) -> list[Variation]:
        """From the game to that line."""
        path = []
        while variation := self.find(line):
            path.append(variation)
            line = variation.parent
        return path[::-1]

    def branches(self, line: int, at: int) -> list[Variation]:
        return [each for each in self.variations if (each.parent, each.start) == (line, at)]

    def begin(
        self, parent: int, start: int, version: int, deal: Deal | None, moves: list[Ply]
    ) -> Variation:
        self.last_id += 1
        self.variations.append(Variation(self.last_id, parent, start, version, deal, moves))
        return self.variations[-1]

    def cut(self, line: Variation, at: int) -> None:
        """Drop its moves after that many actions, with all that hangs on them."""
        line.moves = [ply for start, ply in line.placed() if start < at]
        gone = set() if line.moves else {line.id}
        for each in self.variations:
            if each.parent in gone or (each.parent == line.id and each.start > at):
                gone.add(each.id)
        self.variations = [each for each in self.variations if each.id not in gone]
        self.comments = [
            comment
            for comment in self.comments
            if comment.line not in gone and not (comment.line == line.id and comment.at > at)
        ]

    def take_in(self, other: "Tree") -> dict[int, int]:
        """Add what only the other has. Gives the ids that its lines have here."""
        ids = {GAME: GAME}
        for new in other.variations:
            parent, actions = ids[new.parent], [ply.actions for ply in new.moves]
            alike = (
                own
                for own in self.branches(parent, new.start)
                if (own.version, own.deal) == (new.version, new.deal)
                and [ply.actions for ply in own.moves[: len(actions)]] == actions
            )
            own = next(alike, None) or self.begin(
                parent, new.start, new.version, new.deal, new.moves
            )
            ids[new.id] = own.id
        for comment in other.comments:
            place = ids[comment.line], comment.at, comment.version
            mine = next((c for c in self.comments if (c.line, c.at, c.version) == place), None)
            if mine is None:
                self.comments.append(Comment(*place, comment.text))
            elif comment.text not in mine.text:
                mine.text += f"\n\n{comment.text}"
        return ids

    def check_size(self) -> None:
        moves = sum(len(each.moves) for each in self.variations)
        for size, limit, message in (
            (len(self.variations), MOST_VARIATIONS, _("A board has at most {limit} variations.")),
            (moves, MOST_MOVES, _("A board’s variations have at most {limit} moves in all.")),
            (len(self.comments), MOST_COMMENTS, _("A board has at most {limit} comments.")),
        ):
            if size > limit:
                raise TooLarge(message.format(limit=number(limit)))
        for comment in self.comments:
            _check_length(comment.text)


def as_comment(text: str) -> str:
    """With its line breaks, and no other control characters."""
    text = text.replace("\r\n", "\n")
    _check_length(text)
    return "".join(
        c for c in text if c == "\n" or unicodedata.category(c) not in ("Cc", "Cs")
    ).strip()


def _check_length(text: str) -> None:
    if len(text) > LONGEST_COMMENT:
        message = _("A comment can have at most {limit} characters.")
        raise TooLarge(message.format(limit=number(LONGEST_COMMENT)))
