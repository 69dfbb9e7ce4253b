from spieltisch.core.view import View
from tests.third_game.rules import CARDS, Played, State, TricksOptions


class TricksView(View, frozen=True, kw_only=True):
    options: TricksOptions
    hand: tuple[int, ...]
    """Empty for a spectator."""
    hand_sizes: tuple[int, ...]
    points: tuple[int, ...]
    trick: tuple[tuple[int, int], ...]


def view_of(state, common):
    return TricksView(
        **common,
        options=state.options,
        hand=() if common["seat"] is None else state.hands[common["seat"]],
        hand_sizes=tuple(map(len, state.hands)),
        points=state.points,
        trick=state.trick,
    )


def sample_state(view, chance):
    seen = {*view.hand, *(event.card for event in view.events if isinstance(event, Played))}
    unseen = [card for card in CARDS if card not in seen]
    chance.shuffle(unseen)
    hands = tuple(
        view.hand if seat == view.seat else tuple(sorted(unseen.pop() for _ in range(size)))
        for seat, size in enumerate(view.hand_sizes)
    )
    return State(view.options, hands, view.points, view.trick, view.to_act)
