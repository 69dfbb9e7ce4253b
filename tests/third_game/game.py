from itertools import chain

from spieltisch.core.game import Game
from spieltisch.core.listing import Listing
from spieltisch.core.refusals import SetupError
from tests.third_game import rules, wording  # noqa: F401 (wording registers itself)
from tests.third_game.drawing import draw
from tests.third_game.encoding import encoding
from tests.third_game.rules import CARDS, HAND_SIZE, Dealt, Play, Setup, State, TricksOptions
from tests.third_game.view import sample_state, view_of


class Tricks(Game[State, TricksOptions, Setup]):
    name = "tricks"
    title = "Tricks"
    seats = range(2, 4)
    has_secrets = True
    options_type = TricksOptions
    setup_type = Setup
    action_types = (Play,)

    def deal(self, seats, options, chance):
        cards = chance.sample(CARDS, seats * HAND_SIZE)
        return Setup(tuple(tuple(sorted(cards[seat::seats])) for seat in range(seats)))

    def start(self, seats, options, setup):
        sizes, cards = list(map(len, setup.hands)), set(chain(*setup.hands))
        if sizes != [HAND_SIZE] * seats or len(cards & set(CARDS)) != sum(sizes):
            raise SetupError("Each seat needs three cards of its own.")
        events = [Dealt(seat, hand) for seat, hand in enumerate(setup.hands)]
        return State(options, setup.hands, (0,) * seats), events

    def to_act(self, state):
        return state.to_act

    def legal_actions(self, state):
        return [] if state.to_act is None else list(map(Play, state.hands[state.to_act]))

    def apply(self, state, action, imported=False):
        return rules.play(state, action.card)

    def stop(self, state):
        return rules.end(state, [])

    def scores(self, state):
        return state.points

    def view(self, state, common):
        return view_of(state, common)

    def sample(self, view, chance):
        return sample_state(view, chance)

    def snapshot(self, state, players):
        return {"to_act": state.to_act, "points": list(state.points)}

    def draw(self, view):
        return draw(view)


LISTING = Listing(Tricks(), screen="tests.third_game.screen", encodings={"plain": encoding})
