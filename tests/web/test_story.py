"""What a review tells: counted episodes, turning points, accuracy and luck."""

from functools import partial
from math import exp

import pytest
from msgspec.structs import replace

import spieltisch
from spieltisch.analysis import luck as luck_module
from spieltisch.analysis.accuracy import accuracy
from spieltisch.analysis.luck import luck
from spieltisch.core.judge import Forecast
from spieltisch.core.language import using_language
from spieltisch.salamanca.events import CardDrawn, RoundStarted
from spieltisch.web.pages.table.result import rounds_of
from spieltisch.web.review.examining import Found, StoredFinding
from spieltisch.web.review.story import Story
from spieltisch.web.screens.registry import screen_for
from tests.browser.estates import RECORDED, ROUND_STARTS
from tests.chesapeake.recorded import KEPT
from tests.shared import shared


def level(match):
    """As if the judge saw nothing coming."""
    even = [1 / len(match.players)] * len(match.players)
    return Found(dict.fromkeys(range(len(match.steps)), even))


def story_of(match, found=None):
    return Story(match, screen_for(match.rules.name), found or level(match))


def finding_at(at, loss):
    seat, better = RECORDED.steps[at + 1].seat, RECORDED.at(at).legal_actions()[-1].as_dict()
    return StoredFinding(at, seat, better, loss, 1, "blunder", False, {}, ())


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("game", [RECORDED, *KEPT], ids=lambda game: getattr(game, "name", "041"))
def test_every_round_and_move_can_be_told_and_the_sources_sum_to_the_scores(game, language):
    match = game if game is RECORDED else spieltisch.load(game)
    coaching = screen_for(match.rules.name).coaching
    with using_language(language):
        rounds = rounds_of(match)
        texts = [episode.text for episode in coaching.episodes(match)]
        for n in range(1, len(rounds)):
            accounts = [coaching.account(match, rounds, n, 0, 1, sign) for sign in (1, -1)]
            assert not all(accounts), "one round cannot show both a gain and a loss"
            texts += filter(None, accounts)
        amounts = [amounts for _label, amounts in coaching.sources(match)]
    assert not [text for text in texts if "{" in text or not text.strip().endswith(".")]
    assert list(map(sum, zip(*amounts, strict=True))) == match.scores
    for at in range(0, len(match.actions), 7):
        view, action = match.at(at).view(None), match.actions[at]
        assert coaching.area(view, action, action) in coaching.areas()
        has_place = (
            hasattr(action, "hex") or hasattr(action, "cell") or getattr(action, "routes", 0)
        )
        assert bool(coaching.sketch(view, action)) == bool(has_place)


def test_the_diesel_that_lost_a_real_game_is_told_though_the_chances_do_not_move():
    match = spieltisch.load(shared("chesapeake/games/real/ches-4p-1689.json"))
    told = {point.round: point.text for point in story_of(match).turning_points(1)}
    assert told["Operating round 5.2"] == (
        "The first D-train rusted the only train of Player 2’s N&W. It had spent $470 on trains, "
        "and not yet run. Its next train, a D-train at $900, cost Player 2 $650 of their own. "
        "That forced the sale of 5 shares. The new train first ran for $130."
    )
    assert str(told).count("$650") == 1
    story = story_of(match)
    account = partial(story.screen.coaching.account, match, story.rounds)
    assert account(11, 1, 0, -1).startswith("Player 2 started the N&W at $80, and made $306 by")
    assert account(12, 3, 0, -1).endswith("Player 4’s C&A and SRR paid no dividends.")


def test_no_round_is_a_turning_point_for_the_judges_first_guess_or_once_all_is_lost():
    match = spieltisch.load(shared("chesapeake/games/real/otr-4p-179786.json"))
    found = level(match)
    assert story_of(match).turning_points(2)[-1].round == "Operating round 6.3"
    found.chances[0] = [0.34, 0.3, 0.13, 0.23]
    found.chances |= dict.fromkeys(range(283, len(match.steps)), (0.3, 0.3, 0, 0.4))
    told = story_of(match, found).turning_points(2)
    assert told[0].round != "Auction"
    assert all(point.at < 283 for point in told if "From dividends" in point.text)


@pytest.mark.parametrize("cause", ["decision", "luck", "event"])
def test_a_swing_is_put_down_to_its_cause(cause):
    start, end = ROUND_STARTS[4:6]
    found, story = level(RECORDED), story_of(RECORDED)
    account = partial(story.screen.coaching.account, RECORDED, story.rounds, 4)
    seat = next(each for each in range(3) if account(each, story.rival_of(each), -1))
    moved = next(at for at in range(start, end) if RECORDED.steps[at + 1].seat == seat)
    for at in range(end, len(RECORDED.steps)):
        found.chances[at] = [0.1 if each == seat else 0.45 for each in range(3)]
    found.findings = [finding_at(moved, 0.2 if cause == "decision" else 0.05)]
    found.luck = {end - 1: [-0.2 if cause == "luck" else 0.2] * 3}
    (point,) = [p for p in story_of(RECORDED, found).turning_points(seat) if p.round == "Round 5"]
    assert (point.kind, point.before, point.after) == (cause, 1 / 3, 0.1)
    assert start <= point.at <= end


def test_the_gravest_blunder_is_told_though_its_round_ends_as_it_began():
    found, worst = level(RECORDED), finding_at(ROUND_STARTS[6], 0.4)
    found.findings = [replace(finding_at(ROUND_STARTS[2], 0.2), seat=worst.seat), worst]
    for seat in worst.seat, None:
        (point,) = [p for p in story_of(RECORDED, found).turning_points(seat) if p.kind != "event"]
        assert (point.at, "was 40 points better" in point.text) == (worst.at, True)


def test_accuracy_falls_with_each_loss_and_most_while_the_game_is_open():
    early, late = (finding_at(at, 0.1).in_game(RECORDED) for at in ROUND_STARTS[:2])
    match, seat = RECORDED.at(ROUND_STARTS[2]), early.seat
    late = replace(late, at=ROUND_STARTS[2] - 1, seat=seat)
    starts = dict.fromkeys(ROUND_STARTS[:2], (0.5, 0.5, 0.5))
    assert accuracy(match, starts, [], seat) == 1
    assert accuracy(match, starts, [early], (seat + 1) % 3) == 1
    assert accuracy(match, starts, [early], seat) == pytest.approx((1 + exp(-0.66)) / 2)
    starts[ROUND_STARTS[1]] = (0, 0, 0)
    assert (
        accuracy(match, starts, [early], seat) < 0.55 < 0.98 < accuracy(match, starts, [late], seat)
    )
    assert accuracy(match.at(0), starts, [], seat) is None


def test_luck_is_what_came_against_what_could_have_come(monkeypatch):
    at = ROUND_STARTS[3] - 1
    came = RECORDED.at(at + 1).view(None).display

    def forecast(_judge, view):
        return Forecast([0.6, 0.2, 0.2] if view.display == came else [0.2, 0.4, 0.4], [])

    monkeypatch.setattr(luck_module, "forecast", forecast)
    assert luck(RECORDED, at) == pytest.approx((0.4, -0.2, -0.2))
    for played, step in enumerate(RECORDED.steps[1 : at + 1]):
        is_drawn = any(isinstance(event, RoundStarted | CardDrawn) for event in step.events)
        assert (luck(RECORDED, played) is not None) == is_drawn
