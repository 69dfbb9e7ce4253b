"""Salamanca's actions and views as numbers."""

from collections.abc import Iterator

import numpy as np

from spieltisch.core.encoding import Encoding, Form, Parts, Seating, counts, one_hot
from spieltisch.salamanca.actions import Conde, Done, Give, Lay, Plague, PlayCard, Sell, Swap, Take
from spieltisch.salamanca.components import (
    BUILDINGS,
    CARD_VALUES,
    CELL_NUMBERS,
    CELLS,
    COLUMNS,
    ROWS,
    SPACES,
    TILES,
    PlagueKind,
)
from spieltisch.salamanca.sampling import tiles_in_pile
from spieltisch.salamanca.state import Stage
from spieltisch.salamanca.view import SalamancaView

MOST_SEATS = 5
_TILE_NUMBERS = {tile: number for number, tile in enumerate(TILES)}

_ACTIONS = [
    *map(PlayCard, CARD_VALUES),
    *map(Take, SPACES),
    *(Lay(tile, cell) for tile in TILES for cell in CELLS),
    *(Lay(tile, cell, claim=True) for tile in TILES if tile in BUILDINGS for cell in CELLS),
    *map(Sell, CELLS),
    *map(Conde, CELLS),
    *map(Plague, CELLS),
    *map(Swap, range(1, MOST_SEATS)),  # counted clockwise from the agent
    *map(Give, CARD_VALUES),
    Done(),
]


def legal_forms(view: SalamancaView) -> Iterator[Form]:
    for action in view.legal_actions:
        if isinstance(action, Swap):
            assert view.seat is not None
            action = Swap((action.opponent - view.seat) % len(view.players))
        yield action.as_dict()


def observe(view: SalamancaView) -> Parts:
    assert view.seat is not None and view.hand is not None and view.money is not None
    seating, options = Seating(view.seat, len(view.players), MOST_SEATS), view.options
    stacks = (*view.display, *[()] * (len(SPACES) - len(view.display)))
    turns = np.zeros((len(SPACES), MOST_SEATS + len(CARD_VALUES)))
    for place, card in enumerate(view.order or view.played):
        turns[place] = seating.marking(card.seat) + one_hot(card.value, CARD_VALUES)
    return {
        **_board(view, seating),
        "display": [counts(stack, TILES) for stack in stacks],
        "held": counts(view.held, TILES),
        "pile": counts(list(tiles_in_pile(view).elements()), TILES),
        "hand": counts(view.hand, CARD_VALUES),
        "drawn": one_hot(view.drawn, CARD_VALUES),
        "money": [view.money / 10],
        "cards": turns,
        "turn": one_hot(view.turn if view.order else None, range(len(SPACES))),
        "stage": [*one_hot(view.stage, Stage), view.closing],
        "seats": [
            seating.each(lambda seat: 1),
            seating.marking(view.to_act),
            seating.marking(view.leader),
            seating.marking(view.swapping_with),
            seating.each(view.free_squires.__getitem__),
        ],
        "options": [
            options.start_tiles,
            options.short_deck,
            options.five_first == "if_lowest",
            options.income_basis == "estate",
            options.income_count == "per_estate",
            options.two_player_cards == 2,
            options.last_player_bonus,
            options.final_scoring == "full",
        ],
    }


def _board(view: SalamancaView, seating: Seating) -> Parts:
    depths = {"tiles": len(TILES), "plagues": 4, "squires": MOST_SEATS, "condes": MOST_SEATS}
    planes = {name: np.zeros((len(CELLS), depth)) for name, depth in depths.items()}
    planes["estates"] = np.zeros((len(CELLS), 3))
    for cell, tile in view.board.items():
        planes["tiles"][CELL_NUMBERS[cell], _TILE_NUMBERS[tile]] = 1
    for plague, cell in view.plagues.items():
        planes["plagues"][CELL_NUMBERS[cell]] = one_hot(plague, PlagueKind)
    for estate in view.estates:
        number, sellable = CELL_NUMBERS[estate.cell], estate.cell in view.sellable
        planes["squires"][number] = seating.marking(estate.owner)
        planes["condes"][number] = seating.marking(estate.conde)
        planes["estates"][number] = estate.value / 10, estate.land_value / 10, sellable
    return {name: plane.reshape(ROWS, COLUMNS, -1) for name, plane in planes.items()}


ENCODING = Encoding([action.as_dict() for action in _ACTIONS], legal_forms, observe)
