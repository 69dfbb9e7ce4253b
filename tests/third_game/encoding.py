from spieltisch.core.encoding import Encoding, Numbered, indices, places, put
from tests.third_game.rules import CARDS, Play

MOST_SEATS = 3
NUMBERS = indices(CARDS)
LAYOUT = {"hand": (len(CARDS),), "trick": (len(CARDS),), "points": (MOST_SEATS,), "options": (1,)}


def numbered(view):
    return Numbered([NUMBERS[action.card] for action in view.legal_actions], view.legal_actions)


def observe(view, parts):
    put(parts["hand"], [card in (view.hand or ()) for card in CARDS])
    for _seat, card in view.trick:
        parts["trick"][NUMBERS[card]] = 1
    put(parts["points"], [view.points[seat] for seat in places(view)])
    parts["options"][0] = view.options.lowest_wins


def encoding():
    return Encoding([Play(card).as_dict() for card in CARDS], LAYOUT, numbered, observe)
