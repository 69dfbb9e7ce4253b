"""Positions in which any player sees the move."""

import pytest
from msgspec.structs import replace

import spieltisch
from spieltisch.core.match import Step
from spieltisch.salamanca.actions import Done, Lay, Plague, PlayCard, Sell, Take
from spieltisch.salamanca.components import TILES
from spieltisch.salamanca.estates import estate_value
from spieltisch.salamanca.events import CardPlayed
from spieltisch.salamanca.state import Stage
from tests.salamanca.positions import ANN, BEN, board, changed, turn_of

every_level = pytest.mark.parametrize("level", ["easy", "normal", "hard", "expert"])


def believable(match, hand=(2, 3, 4, 4, 6)):
    """With a hand and a history of cards that fit, so that its views can be sampled."""
    state = changed(match, hands=(hand, *match.state.hands[1:])).state
    if state.pile:
        state = replace(state, display=(*state.display[:2], ("lake1",)))
    match.steps[0] = Step(state, [CardPlayed(card.seat, card.value) for card in state.played])
    return match


def turn(match, level):
    believable(match)
    bot, before = spieltisch.bot(level, seed=1), (match.state.round, match.state.turn)
    while not match.is_over and (match.state.round, match.state.turn) == before:
        match.play(bot.choose(match.view(match.to_act)))
    return match.actions


@every_level
def test_a_building_goes_beside_the_best_land(level):
    match = turn_of(ANN, board(".. .. v1 v1 v3 / .. / v1"), stack=["monastery"])
    _take, lay = turn(match, level)
    assert lay.claim
    assert match.snapshot()["estates"][lay.cell] >= 9


@every_level
def test_fertile_land_goes_to_ones_own_estate(level):
    match = turn_of(
        ANN, board("FA / .. / .. .. .. .. FA f1 f2 p2"), {"a1": ANN, "e3": BEN}, stack=["field3"]
    )
    turn(match, level)
    assert match.scores[ANN] == 5 or estate_value(match.state.board, 0) == 5
    assert match.snapshot()["estates"]["e3"] == 7


@every_level
def test_the_plague_cuts_off_all_of_a_rivals_land(level):
    match = turn_of(ANN, board("MO v1 v3 v2 v1 v1 v1"), {"a1": BEN}, card=1)
    # Midway, when such an estate can stand and its owner cannot simply wait for the poison to go.
    match = changed(match, removed=match.state.pile[::2])
    assert turn(match, level) == [Plague("b1")]


@every_level
def test_the_last_turn_enlarges_the_best_estate_and_then_sells_it(level):
    match = last_turn()
    turn(match, level)
    assert match.scores[ANN] == 8


def test_a_candidates_lead_is_in_doubloons():
    match = believable(last_turn())
    match.play(Take("A"))
    match.play(Lay("vineyard1", "a2"))
    found = spieltisch.analyse(match.view(ANN), also=match.legal_actions()).candidates
    leads = {candidate.action: candidate.lead for candidate in found}
    assert leads == pytest.approx({Sell("a1"): 8, Sell("e4"): 2, Done(): 0})
    assert found[0].reasons == (
        "You can sell the monastery on a1 for 8 doubloons.",
        "You can expect to end with about 6 doubloons more than after “sell the farm on e4”.",
    )


@every_level
def test_the_closing_round_is_raced_for(level):
    match = changed(last_turn(), closing=True, stage=Stage.CARD, played=(), order=())
    believable(match, hand=(1, 1, 2, 2, 3, 10))
    assert spieltisch.bot(level, seed=1).choose(match.view(ANN)) == PlayCard(10)


def last_turn():
    drawn = board("MO v1 v2 / .. / .. / .. .. .. .. FA")
    match = turn_of(ANN, drawn, {"a1": ANN, "e4": ANN})
    return changed(match, display=(("vineyard1",), (), ()), pile=(), removed=tuple(TILES) * 9)
