"""Cards entering and leaving the hands, which stay sorted."""

from spieltisch.salamanca.board import put

Hands = tuple[tuple[int, ...], ...]


def with_card(hands: Hands, seat: int, value: int) -> Hands:
    return put(hands, seat, tuple(sorted((*hands[seat], value))))


def without_card(hands: Hands, seat: int, value: int) -> Hands:
    hand = hands[seat]
    index = hand.index(value)
    return put(hands, seat, hand[:index] + hand[index + 1 :])
