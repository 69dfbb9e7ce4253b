"""The position as it lies on the table."""

from spieltisch.core.encoding import Encoding, Numbered, Parts, indices, places, put
from spieltisch.salamanca.actions import Conde, Done, Give, Plague, PlayCard, Sell, Swap, Take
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
from spieltisch.salamanca.rules.laying import CLAIMS, LAYS
from spieltisch.salamanca.sampling import copies_in_pile
from spieltisch.salamanca.state import Stage
from spieltisch.salamanca.view import SalamancaView

MOST_SEATS = 5
_ROW_AND_COLUMN = {name: divmod(cell, COLUMNS) for name, cell in CELL_NUMBERS.items()}
_TILES, _VALUES, _PLAGUES = indices(TILES), indices(CARD_VALUES), indices(PlagueKind)
_STAGES = indices(Stage)

_NUMBERS = indices(
    [
        *map(PlayCard, CARD_VALUES),
        *map(Take, SPACES),
        *(lay for tile in TILES for lay in LAYS[tile]),  # the rules' own, which are found faster
        *(claim for tile in TILES if tile in BUILDINGS for claim in CLAIMS[tile]),
        *map(Sell, CELLS),
        *map(Conde, CELLS),
        *map(Plague, CELLS),
        *map(Swap, range(1, MOST_SEATS)),  # counted clockwise from the agent
        *map(Give, CARD_VALUES),
        Done(),
    ]
)

LAYOUT = {
    "tiles": (ROWS, COLUMNS, len(TILES)),
    "plagues": (ROWS, COLUMNS, len(PlagueKind)),
    "squires": (ROWS, COLUMNS, MOST_SEATS),
    "condes": (ROWS, COLUMNS, MOST_SEATS),
    "estates": (ROWS, COLUMNS, 3),
    "display": (len(SPACES), len(TILES)),
    "held": (len(TILES),),
    "pile": (len(TILES),),
    "hand": (len(CARD_VALUES),),
    "drawn": (len(CARD_VALUES),),
    "money": (1,),
    "cards": (len(SPACES), MOST_SEATS + len(CARD_VALUES)),
    "turn": (len(SPACES),),
    "stage": (len(Stage) + 1,),
    "seats": (5, MOST_SEATS),
    "options": (8,),
}


def numbered(view: SalamancaView) -> Numbered:
    legal = forms = view.legal_actions
    if view.stage is not Stage.LAY and Swap in map(type, legal):
        place = places(view)
        forms = tuple(Swap(place[a.opponent]) if isinstance(a, Swap) else a for a in legal)
    return Numbered(list(map(_NUMBERS.__getitem__, forms)), legal)


def observe(view: SalamancaView, parts: Parts) -> None:
    place, options = places(view), view.options
    _board(view, parts, place)
    _cards(view, parts, place)
    for space, stack in enumerate(view.display):
        for tile in stack:
            parts["display"][space, _TILES[tile]] += 1.0
    for tile in view.held:
        parts["held"][_TILES[tile]] += 1.0
    put(parts["pile"], [*copies_in_pile(view).values()])
    parts["money"][0] = (view.money or 0) / 10
    parts["stage"][_STAGES[view.stage]], parts["stage"][-1] = 1.0, view.closing
    seats = parts["seats"]
    for seat, column in place.items():
        seats[0, column], seats[4, column] = 1.0, view.free_squires[seat]
    for row, chosen in ((1, view.to_act), (2, view.leader), (3, view.swapping_with)):
        if chosen is not None:
            seats[row, place[chosen]] = 1.0
    alternatives = (
        options.start_tiles,
        options.short_deck,
        options.five_first == "if_lowest",
        options.income_basis == "estate",
        options.income_count == "per_estate",
        options.two_player_cards == 2,
        options.last_player_bonus,
        options.final_scoring == "full",
    )
    put(parts["options"], alternatives)


def _board(view: SalamancaView, parts: Parts, place: dict[int, int]) -> None:
    tiles, estates = parts["tiles"], parts["estates"]
    for cell, tile in view.board.items():
        row, column = _ROW_AND_COLUMN[cell]
        tiles[row, column, _TILES[tile]] = 1.0
    for plague, cell in view.plagues.items():
        row, column = _ROW_AND_COLUMN[cell]
        parts["plagues"][row, column, _PLAGUES[plague]] = 1.0
    for estate in view.estates:
        row, column = _ROW_AND_COLUMN[estate.cell]
        parts["squires"][row, column, place[estate.owner]] = 1.0
        if estate.conde is not None:
            parts["condes"][row, column, place[estate.conde]] = 1.0
        estates[row, column, 0] = estate.value / 10
        estates[row, column, 1] = estate.land_value / 10
    for cell in view.sellable:
        row, column = _ROW_AND_COLUMN[cell]
        estates[row, column, 2] = 1.0


def _cards(view: SalamancaView, parts: Parts, place: dict[int, int]) -> None:
    hand, cards = parts["hand"], parts["cards"]
    for value in view.hand or ():
        hand[_VALUES[value]] += 1.0
    if view.drawn is not None:
        parts["drawn"][_VALUES[view.drawn]] = 1.0
    for turn, card in enumerate(view.order or view.played):
        cards[turn, place[card.seat]] = cards[turn, MOST_SEATS + _VALUES[card.value]] = 1.0
    if view.order:
        parts["turn"][view.turn] = 1.0


ENCODING = Encoding([action.as_dict() for action in _NUMBERS], LAYOUT, numbered, observe)
