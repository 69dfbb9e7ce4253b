"""Positions for tests, drawn as in the rules' examples."""

from msgspec.structs import replace

import spieltisch
from spieltisch.core.match import Match, Step
from spieltisch.salamanca.board import Board
from spieltisch.salamanca.components import CELL_NUMBERS, COLUMNS, PlagueKind
from spieltisch.salamanca.state import PlayedCard, Stage

NAMES = ["Ann", "Ben", "Cleo", "Dan", "Eva"]
ANN, BEN, CLEO, DAN, EVA = range(5)

_BUILDINGS = {"FA": "farm", "CA": "castle", "MO": "monastery"}
_KINDS = {"f": "field", "p": "pasture", "l": "lake", "w": "forest", "v": "vineyard"}


def board(picture, **plagues):
    """Rows are parted by slashes, and start at a1."""
    drawn = Board.of(
        {
            row * COLUMNS + column: _BUILDINGS.get(code) or _KINDS[code[0]] + code[1]
            for row, line in enumerate(picture.split("/"))
            for column, code in enumerate(line.split())
            if code != ".."
        }
    )
    for plague, cell in plagues.items():
        drawn = drawn.with_plague(PlagueKind(plague), CELL_NUMBERS[cell])
    return drawn


def changed(match, **fields):
    first = Step(replace(match.state, **fields), ())
    return Match(match.rules, match.players, match.options, None, first)


def holding(hands, **options):
    """The start of a game in which Ann leads."""
    match = spieltisch.new("salamanca", NAMES[: len(hands)], seed=1, options=options)
    return changed(match, hands=tuple(map(tuple, hands)), leader=ANN, to_act=ANN)


def turn_of(
    seat, drawn, owners=None, condes=None, card=7, stack=("field1",), last=False, **options
):
    """That seat's turn among three players, the round's first or last, with a stack on A."""
    match = spieltisch.new("salamanca", NAMES[:3], seed=1, options=options)
    others = [PlayedCard(other, 8 + other) for other in range(3) if other != seat]
    order = (*others, PlayedCard(seat, card)) if last else (PlayedCard(seat, card), *others)
    squires, conde_cells = [0, 0, 0], [None, None, None]
    for cell, owner in (owners or {}).items():
        squires[owner] |= 1 << CELL_NUMBERS[cell]
    for cell, owner in (condes or {}).items():
        conde_cells[owner] = CELL_NUMBERS[cell]
    return changed(
        match,
        board=drawn,
        squires=tuple(squires),
        condes=tuple(conde_cells),
        display=(tuple(stack), ("lake1",), ()),
        hands=((1, 2, 3), (4, 5, 6), (7, 8, 9)),
        played=order,
        order=order,
        turn=2 if last else 0,
        stage=Stage.ACTION,
        to_act=seat,
    )


def targets(match, kind):
    return {action.cell for action in match.legal_actions() if isinstance(action, kind)}
