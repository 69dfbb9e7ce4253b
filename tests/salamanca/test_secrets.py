import pickle
from collections import Counter
from itertools import chain
from pathlib import Path
from random import Random

import pytest

import spieltisch
from spieltisch.salamanca import card_filter, card_history
from spieltisch.salamanca.actions import PlayCard, Swap
from spieltisch.salamanca.components import STAR_TILES
from spieltisch.salamanca.events import CardDrawn, CardGiven, CardPlayed, CardsPassed
from spieltisch.salamanca.options import PUBLISHED
from tests.salamanca.positions import ANN, BEN, CLEO, NAMES, board, changed, turn_of

GAMES = Path(__file__).parent / "games"
MANY_SWAPS = Path(__file__).parent / "many-swaps.json"


def positions(seats, options):
    """Every position of a random game with as many swaps as the cards allow."""
    chance = Random(seats)
    match = spieltisch.new("salamanca", NAMES[:seats], seed=seats, options=options)
    while not match.is_over:
        yield match
        legal = match.legal_actions()
        swaps = [action for action in legal if action == PlayCard(6) or type(action) is Swap]
        match.play(chance.choice(swaps or legal))
    yield match


def test_a_view_holds_only_its_own_hand_and_money():
    match = spieltisch.load(GAMES / "009.json", until=150)
    state = match.state
    other = changed(
        match,
        hands=(state.hands[ANN], *((1,) * len(hand) for hand in state.hands[1:])),
        money=(state.money[ANN], 98, 99),
        pile=state.pile[::-1],
        draws=(),
    )
    same = changed(match)
    assert same.view(ANN) == other.view(ANN)
    assert same.view(None) == other.view(None)
    assert same.view(BEN) != other.view(BEN)
    assert (same.view(None).hand, same.view(None).money, same.view(ANN).scores) == (None,) * 3


def test_money_is_shown_to_all_at_the_end():
    match = spieltisch.load(GAMES / "009.json")
    assert list(match.view(None).scores) == match.scores


def test_only_the_two_players_see_the_swapped_cards():
    match = changed(turn_of(ANN, board(""), card=6), draws=(4,))
    match.play(Swap(BEN))
    assert [match.view(seat).drawn for seat in (ANN, BEN, CLEO, None)] == [5, 5, None, None]
    match.play({"type": "give", "value": 2})
    assert (match.view(ANN).hand, match.view(BEN).hand) == ((1, 3, 5), (2, 4, 6))
    for seat in ANN, BEN:
        assert match.view(seat).events == (CardDrawn(ANN, BEN, 5), CardGiven(ANN, BEN, 2))
    for seat in CLEO, None:
        assert match.view(seat).events == (CardDrawn(ANN, BEN, None), CardGiven(ANN, BEN, None))


def surely_held(events, seats):
    """Cards that were seen to enter each hand, and cannot have left it since."""
    held = [Counter() for _ in range(seats)]
    for event in events:
        if type(event) is CardsPassed:
            for card in event.cards:
                held[(card.seat + 1) % seats][card.value] += 1
        elif type(event) is CardPlayed:
            held[event.seat] -= Counter([event.value])
        elif type(event) in (CardDrawn, CardGiven):
            loser = event.opponent if type(event) is CardDrawn else event.seat
            held[loser] -= Counter([event.value] if event.value else set(held[loser]))
            if event.value and type(event) is CardGiven:
                held[event.opponent][event.value] += 1
    return held


def assert_fits(view, sample, match):
    dealt, seats = sample.state, len(view.players)
    assert sample.view(view.seat) == view
    assert sample.scores == match.scores
    assert Counter(dealt.pile) == Counter(match.state.pile)
    assert set(dealt.pile[-5:]) <= set(STAR_TILES)
    cards = chain(*dealt.hands, (card.value for card in dealt.played), [dealt.drawn])
    assert Counter(filter(None, cards)) <= Counter(view.options.deck(seats))
    for hand, known in zip(dealt.hands, surely_held(view.events, seats), strict=True):
        assert known <= Counter(hand)


@pytest.mark.parametrize("options", [None, PUBLISHED], ids=["default", "published"])
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_a_sample_agrees_with_all_that_the_seat_has_seen(seats, options):
    for played, match in enumerate(positions(seats, options)):
        if played % 7 and match.state.drawn is None and not match.is_over:
            continue
        view = match.view([*range(seats), None][played % (seats + 1)])
        assert_fits(view, view.sample(played), match)


@pytest.fixture
def explanations(monkeypatch):
    """What the filter finds. `deal_hands` plays each through, and fails on a card not held."""
    found, explain = [], card_filter.explain

    def noting(*arguments):
        found.append(explain(*arguments))
        return found[-1]

    monkeypatch.setattr(card_filter, "explain", noting)
    return found


def test_a_history_of_many_swaps_takes_bounded_work(monkeypatch, explanations):
    guessed, guesses = [], card_history._guesses

    def counting(*arguments):
        guessed.append(None)
        assert len(guessed) <= card_history.MOST_GUESSES
        return guesses(*arguments)

    monkeypatch.setattr(card_history, "_guesses", counting)
    view, hands = spieltisch.load(MANY_SWAPS).view(None), set()
    for seed in range(8):
        guessed.clear()
        hands.add(view.sample(seed).state.hands)
    assert len(hands) == 8 and {found.start for found in explanations} == {0}


@pytest.mark.parametrize("options", [None, PUBLISHED], ids=["default", "published"])
@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_filter_explains_every_move_since_the_deal(monkeypatch, explanations, seats, options):
    monkeypatch.setattr(card_history, "_by_search", lambda *arguments: None)
    for played, match in enumerate(positions(seats, options)):
        if played % 40 == 0 or (match.state.drawn and played % 3 == 0):
            view = match.view([None, *range(seats)][played % (seats + 1)])
            assert_fits(view, view.sample(played), match)
    assert {found.start for found in explanations} == {0}


def test_a_filter_that_fails_still_deals_what_fits_the_later_moves(monkeypatch, explanations):
    monkeypatch.setattr(card_filter, "ATTEMPTS", [(0, 1)])
    match = spieltisch.load(MANY_SWAPS)
    for seed in range(3):
        assert_fits(match.view(None), match.view(None).sample(seed), match)
    assert any(found.start for found in explanations)


def test_a_seed_deals_what_stored_plans_were_made_with():
    view = spieltisch.load(MANY_SWAPS, until=100).view(None)
    assert view.sample(1).state.hands == ((4, 8, 9, 9, 10), (2, 4, 5, 8, 10), (1, 2, 5, 6, 7))


def test_a_hand_with_no_legal_card_is_known_to_all():
    match = spieltisch.load(GAMES / "023.json")
    played = next(
        played
        for played, step in enumerate(match.steps)
        if len({card.value for card in step.state.played}) < len(step.state.played)
    )
    match = match.at(played)
    seat = match.steps[-1].seat
    for seed in range(10):
        assert match.view(None).sample(seed).view(seat).hand == match.view(seat).hand


def test_the_seed_decides_what_is_dealt_afresh():
    view = spieltisch.new("salamanca", NAMES[:4], seed=1).view(ANN)
    first, again, other = (view.sample(seed).state for seed in (1, 1, 2))
    assert first == again
    assert first.hands != other.hands
    assert first.pile != other.pile
    assert first.draws != other.draws


def test_a_sample_of_a_pickled_view_plays_to_the_end():
    view = spieltisch.load(GAMES / "041.json", until=120).view(BEN)
    copy = pickle.loads(pickle.dumps(view))
    assert copy == view
    sample, chance = copy.sample(1), Random(1)
    while not sample.is_over:
        sample.play(chance.choice(sample.legal_actions()))
    end = sample.view(None)
    assert len(end.board) + len(end.removed) == 65
