import multiprocessing

import pytest

from spieltisch.arena.fixtures import Fixture, schedule
from spieltisch.arena.referee import Clock, Outcome, play
from spieltisch.arena.summary import performance, wilson
from spieltisch.arena.supervisor import play_all
from spieltisch.catalog import replay_of


def against_random(bot, number=1, **more):
    return play(Fixture("salamanca", (f"tests.arena.bots:{bot}", "random"), {}, 1, number, **more))


def test_every_deal_is_played_once_from_each_seat():
    fixtures = schedule("salamanca", ["easy", "random", "random"], 6, 1, {}, most_actions=30)
    outcomes = [play(fixture) for fixture in fixtures]
    records = [outcome.record for outcome in outcomes]
    assert [record["players"].index("easy (1)") for record in records] == [0, 1, 2, 0, 1, 2]
    assert [record["setup"] == records[0]["setup"] for record in records] == [True] * 3 + [
        False
    ] * 3


def test_scores_are_given_in_the_order_of_entry():
    outcome = against_random("First", keep_record=True)
    assert outcome.scores[::-1] == replay_of(outcome.record).run().scores != outcome.scores


@pytest.mark.parametrize(
    ("bot", "reason"),
    [
        ("Raises", "raised ZeroDivisionError: division by zero (bots.py, line"),
        ("CannotStart", "raised KeyError: 'model'"),
        ("Exits", "raised SystemExit"),
        ("Cheats", "(rule S20)"),
        ("Mistypes", "not an action"),
        ("Forgets", "played None"),
        ("ReturnsItself", "not an action"),
        ("Stops", "tried to stop the game"),
    ],
)
def test_a_faulty_bot_forfeits(bot, reason):
    outcome = against_random(bot)
    assert (outcome.ending, outcome.culprit) == ("forfeit", 0)
    assert reason in outcome.reason
    assert outcome.record["forfeit"] == {"seat": 1, "reason": outcome.reason}
    assert [outcome.share(0), outcome.share(1)] == [0, 1]


def test_a_bot_that_never_answers_forfeits_where_it_stood_and_is_stopped():
    def fixture(bot):
        return Fixture("salamanca", (f"tests.arena.bots:{bot}", "random"), {}, 1, 1, patience=1)

    before = set(multiprocessing.active_children())
    hung, next_game = play_all([fixture("Hangs"), fixture("First")], jobs=1)
    assert (hung.culprit, hung.reason) == (0, "did not move within 1 seconds")
    assert hung.record["forfeit"] == {"seat": 1, "reason": hung.reason}
    raised = play(fixture("Raises"))  # which fails at the same decision
    assert (hung.record["actions"], hung.scores) == (raised.record["actions"], raised.scores)
    assert hung.clocks[1].decisions == raised.clocks[1].decisions > 0
    assert next_game.finished
    assert set(multiprocessing.active_children()) <= before


def test_a_bot_that_uses_the_random_module_unseeded_plays_the_same_game_again():
    first, second = (against_random("Unseeded", most_actions=20) for _game in range(2))
    assert first.record == second.record


def test_a_game_that_does_not_end_is_cut_off_and_has_no_winner():
    outcome = against_random("First", most_actions=40)
    assert (outcome.ending, len(outcome.record["actions"])) == ("cut_off", 40)
    assert outcome.record["cut_off"] == {"reason": "no end after 40 actions"}
    assert outcome.share(0) == outcome.share(1) == 0


def test_a_tie_is_split_and_a_forfeit_counts_for_no_score():
    clocks = [Clock(2, 0.4, 0.3), Clock()]
    result = performance(
        "a",
        0,
        [
            Outcome(0, [30, 30], clocks, "finished"),
            Outcome(1, [40, 10], clocks, "finished"),
            Outcome(2, [9, 0], clocks, "forfeit", culprit=0, reason="raised"),
        ],
    )
    assert (result.wins, result.win_rate, result.mean_score, result.forfeits) == (1.5, 0.5, 35, 1)
    assert (result.mean_seconds, result.slowest_seconds) == pytest.approx((0.2, 0.3))


def test_the_interval_is_wilsons():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
