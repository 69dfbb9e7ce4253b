from spieltisch.core.encoding import Encoding, Seating, counts
from tests.third_game.rules import CARDS, Play

MOST_SEATS = 3


def legal_forms(view):
    return [action.as_dict() for action in view.legal_actions]


def observe(view):
    seating = Seating(view.seat, len(view.players), MOST_SEATS)
    return {
        "hand": counts(view.hand, CARDS),
        "trick": counts([card for _seat, card in view.trick], CARDS),
        "points": seating.each(view.points.__getitem__),
        "options": [view.options.lowest_wins],
    }


def encoding():
    return Encoding([Play(card).as_dict() for card in CARDS], legal_forms, observe)
