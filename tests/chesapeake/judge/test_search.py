"""What holds of the judge in any position, whatever its weights."""

import pickle

import pytest
from msgspec.structs import replace

import spieltisch
from spieltisch.chesapeake.actions import (
    BuyPrivate,
    BuyShare,
    BuyTrain,
    Pass,
    Run,
    SellShares,
    StartCorporation,
)
from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.events import OfferAnswered, StockRoundStarted
from spieltisch.chesapeake.judge import JUDGE, offers
from spieltisch.chesapeake.judge.earnings import Earnings, earnings
from spieltisch.chesapeake.judge.rollouts import rolled_out
from spieltisch.chesapeake.judge.search import Decision
from spieltisch.chesapeake.judge.trading import Plan
from spieltisch.chesapeake.routing import best_run
from spieltisch.chesapeake.state import Offer
from spieltisch.core.language import using_language
from tests.chesapeake.judge.samples import KINDS, sample
from tests.chesapeake.positions import PASS, play, walkthrough
from tests.chesapeake.routing.plain import random_board


@pytest.mark.parametrize("kind", KINDS)
def test_any_move_can_be_judged_with_reasons_in_both_languages(kind):
    match, played = sample(kind)
    view = match.view(match.to_act)
    lines = JUDGE.search(view, [played], 0.25)
    actions, chances = [line.action for line in lines], [line.chance for line in lines]
    assert played in actions and len(set(actions)) == len(actions)
    assert chances == sorted(chances, reverse=True) and 0 <= chances[-1] <= chances[0] <= 1
    for action in actions:
        match.copy().play(action)
    other = lines[-1] if len(lines) > 1 else None
    english = JUDGE.reasons(view, lines[0], other)
    with using_language("de"):
        assert set(english).isdisjoint(JUDGE.reasons(view, lines[0], other))
    assert 1 <= len(english) <= 3
    assert all(sentence.endswith(".") and "{" not in sentence for sentence in english)
    forecast = JUDGE.forecast(match.view(None))
    assert sum(forecast.chances) == pytest.approx(1) and len(forecast.scores) == len(match.players)


@pytest.mark.parametrize("at", [50, 65, 70])
def test_more_candidates_change_no_others_and_the_expert_plays_the_hint(at):
    match = walkthrough(at)
    view = match.view(match.to_act)
    plain = JUDGE.search(view, (), 1)
    copied = pickle.loads(pickle.dumps(view))
    wider = {line.action: line.chance for line in JUDGE.search(copied, view.legal_actions[-2:], 1)}
    assert [wider[line.action] for line in plain] == pytest.approx([line.chance for line in plain])
    assert spieltisch.bot("expert", seed=1).choose(view) == plain[0].action


def test_a_comparison_keeps_the_order_and_meets_other_futures_than_the_search():
    view = walkthrough(47).view(walkthrough(47).to_act)
    searched = JUDGE.search(view, (), 1)[1::-1]
    compared = JUDGE.compare(view, [line.action for line in searched], 1)
    assert [line.action for line in compared] == [line.action for line in searched]
    assert len(compared[0].chances) == len(compared[1].chances) > len(searched[0].chances)


def sales_considered(match):
    plans = Decision(JUDGE.first_net, match.view(match.to_act)).market().plans()
    return {a.corporation for plan in plans for a in plan.actions if isinstance(a, SellShares)}


@pytest.mark.parametrize("trade", [SellShares("B&O", 1), BuyShare("B&O", "ipo")])
def test_what_was_traded_in_this_round_is_not_sold(trade):
    match = walkthrough(47, {"B&O": {"holdings": (50, 10, 0, 0), "ipo": 40}}, cash=(200,) * 4)
    assert "B&O" in sales_considered(match)
    match.play(trade)
    while match.to_act != 0:
        match.play(PASS)
    assert SellShares("B&O", 1) in match.legal_actions()
    assert "B&O" not in sales_considered(match)


def test_shares_that_pay_for_a_new_corporation_are_sold_in_one_go():
    held = {"B&O": {"holdings": (40, 60, 0, 0), "president": 1, "ipo": 0}}
    match = walkthrough(47, held, cash=(130, 0, 0, 0))
    plans = Decision(JUDGE.first_net, match.view(0)).market().plans()
    starts = [plan.actions for plan in plans if isinstance(plan.actions[-1], StartCorporation)]
    assert {actions[:-1] for actions in starts if actions[-1].par == 70} == {
        (SellShares("B&O", 4),)
    }


def test_a_comparison_has_no_bias_for_the_habit():
    match = play(walkthrough(47, cash=(300,) * 4), PASS)
    view = match.view(match.to_act)
    for line in JUDGE.compare(view, [Pass(), view.legal_actions[0]], 0.5):
        assert line.detail.standings == pytest.approx(
            JUDGE.nets.standings(line.detail.ends), abs=1e-5
        )


def test_a_rollout_goes_to_the_start_of_the_third_round_from_now():
    state = walkthrough(65).state
    end = rolled_out(JUDGE.first_net, state, state, 0)
    assert (state.round.set, state.round.number, state.round.length) == (2, 1, 1)
    assert (end.round.set, end.round.number, end.turn.step) == (4, 1, "track")
    assert end == rolled_out(JUDGE.first_net, state, state, 0)


def test_rolled_out_lines_keep_their_actions_and_get_new_estimates():
    view = walkthrough(68).view(0)
    lines = JUDGE.compare(view, view.legal_actions[:2], 0.25)
    rolled = JUDGE.challenge(view, *lines, 0.25)
    assert [line.action for line in rolled] == list(view.legal_actions[:2])
    assert [len(line.leads) for line in rolled] == [2, 2] and rolled[0].lead != lines[0].lead


def test_a_challenged_sale_is_judged_with_no_new_corporation():
    held = {"B&O": {"holdings": (40, 60, 0, 0), "president": 1, "ipo": 0}}
    view = walkthrough(47, held, cash=(400, 0, 0, 0)).view(0)
    sale, market = SellShares("B&O", 4), Decision(JUDGE.nets, view).market()
    usual = market.trials([Plan((sale,), market.style)], range(2))[0]
    challenged = JUDGE.challenge(view, *JUDGE.compare(view, [sale, Pass()], 0.25), 0.25)[0].detail

    def presides(tried):
        return {any(c.president == 0 for c in end.corporations.values()) for end in tried.ends}

    assert (presides(usual), presides(challenged)) == ({True}, {False})


def test_a_short_run_is_counted():
    view = walkthrough(67).view(0)
    (best,) = [action for action in view.legal_actions if isinstance(action, Run)]
    earned = best_run(view.state.board, "B&O", view.state.operating.trains, view.phase).revenue
    assert JUDGE.shortfall(view, best) is None
    assert JUDGE.shortfall(view, Run(())) == (best, earned)


def test_turning_the_table_turns_the_chances():
    state = walkthrough(65).state

    def turned(by_seat):
        return (by_seat[-1], *by_seat[:-1])

    def moved(party):
        return (party + 1) % 4 if isinstance(party, int) else party

    twin = replace(
        state,
        cash=turned(state.cash),
        priority=moved(state.priority),
        privates={name: moved(owner) for name, owner in state.privates.items()},
        corporations={
            name: replace(c, holdings=turned(c.holdings), president=moved(c.president))
            for name, c in state.corporations.items()
        },
    )
    before, after = JUDGE.nets.standings([state, twin]).mean(0)
    assert after == pytest.approx(turned(before), abs=1e-5) and before.std() > 0.001


def test_nobody_is_asked_twice_in_a_set_or_after_two_refusals():
    state = walkthrough(76).state
    refusal = OfferAnswered(Offer("train", "3", 180, state.turn.corporation, "B&O"), 0, False)
    later = StockRoundStarted(9, 0)
    assert offers._willing(state, [refusal]) == set()
    assert 0 in offers._willing(state, [refusal, later])
    assert offers._willing(state, [refusal, later, refusal, later]) == {1, 2, 3}


def test_no_offer_is_an_insult():
    wishes = set(offers._fair_offers(walkthrough(76).state))
    assert min(a.price for a in wishes if isinstance(a, BuyTrain) and a.train == "3") == 90
    assert min(a.price for a in wishes if isinstance(a, BuyPrivate) and a.private == "C&OC") == 80


def test_the_quick_estimate_is_close_to_the_best_run_and_never_above():
    boards = [random_board(seed, 70) for seed in range(12)]
    for trains in (("2", "3"), ("5",), ("D",)):
        guessed = [earnings(board, "B&O", "6").of(trains) for board in boards]
        best = [best_run(board, "B&O", trains, "6").revenue for board in boards]
        assert all(guess <= exact for guess, exact in zip(guessed, best, strict=True))
        assert sum(guessed) > 0.95 * sum(best)


def test_what_is_remembered_of_earlier_boards_changes_no_estimate():
    game = sample("run")[0]
    for board in dict.fromkeys(step.state.board for step in game.steps):
        fresh = Board(board.tiles, board.stations)
        for name in game.state.corporations:
            expected = Earnings(fresh, name, "brown").of(("4", "5"))
            assert earnings(board, name, "5").of(("4", "5")) == expected
