import json
from functools import cache

import pytest
from msgspec.structs import replace

import spieltisch
from spieltisch.core.language import using_language
from spieltisch.salamanca.bots import appraise
from spieltisch.salamanca.bots.survey import holdings
from spieltisch.salamanca.bots.weights import FILE
from spieltisch.salamanca.components import CELLS
from spieltisch.salamanca.options import PUBLISHED
from spieltisch.salamanca.state import Stage
from tests.salamanca.positions import NAMES
from tools import tune_salamanca

RULES = {"default": {}, "published": PUBLISHED.as_dict(), "house": {"final_scoring": "full"}}
TABLES = [(seats, rules) for seats in range(2, 6) for rules in ("default", "published")]
TABLES += [(3, "house")]


def played(levels, seed, options=None):
    match = spieltisch.new("salamanca", NAMES[: len(levels)], seed=seed, options=options)
    bots = [spieltisch.bot(level, seed=seed) for level in levels]
    while not match.is_over:
        match.play(bots[match.to_act].choose(match.view(match.to_act)))
    return match


@cache
def positions(seats, rules):
    """All through a game of mixed levels. `random` leads to where no sensible player would."""
    match = played(["normal", "random", "easy", "normal", "easy"][:seats], seats, RULES[rules])
    return [match.at(number) for number in range(len(match.actions))]


def one_of_each_stage(seats, rules):
    """The last, so that the ending is among them."""
    matches = [match for match in positions(seats, rules) if len(match.legal_actions()) > 1]
    return [match.view(match.to_act) for match in {m.state.stage: m for m in matches}.values()]


@pytest.mark.parametrize(("seats", "rules"), TABLES)
def test_every_level_has_a_legal_move_that_its_seed_decides(seats, rules):
    middle = positions(seats, rules)[100]
    for level in ("easy", "normal", "hard"):
        seasoned = spieltisch.bot(level, seed=1)
        for view in (middle.view(middle.to_act), *one_of_each_stage(seats, rules)):
            action = seasoned.choose(view)
            assert action in view.legal_actions
            assert action == spieltisch.bot(level, seed=1).choose(view)


def test_each_level_beats_the_one_below():
    for better, worse, seeds in (("easy", "random", 2), ("normal", "easy", 4)):
        scores = [played([better, worse], seed).scores for seed in range(seeds)]
        assert sum(own - other for own, other in scores) > 10 * seeds


def test_hard_wins_a_whole_game_against_easy():
    hard, easy = played(["hard", "easy"], 1).scores
    assert hard > easy


@pytest.mark.parametrize(("seats", "rules"), TABLES)
def test_the_survey_agrees_with_the_rules(seats, rules):
    for match in positions(seats, rules):
        surveyed = {CELLS[estate.cell]: estate.value for estate in holdings(match.state)}
        assert surveyed == match.snapshot()["estates"]


@pytest.mark.parametrize(("seats", "rules"), [(2, "published"), (4, "default")])
def test_a_reason_is_one_translated_line_that_gives_no_secret_away(seats, rules):
    bot, reasons = spieltisch.bot("normal"), set()
    for match, after in zip(positions(seats, rules), positions(seats, rules)[1:], strict=False):
        view, action = match.view(match.to_act), after.actions[-1]
        reason = bot.explain(view, action)
        assert reason.endswith(".") and not set("\n{}[]") & set(reason)
        assert (
            bot.explain(replace(view, hand=(9, 9), drawn=1, money=77, events=()), action) == reason
        )
        with using_language("de"):
            assert bot.explain(view, action) != reason
        reasons.add(reason)
    assert len(reasons) > 25


def test_any_legal_action_can_be_appraised():
    views = one_of_each_stage(3, "published") + one_of_each_stage(2, "published")
    assert {view.stage for view in views} == set(Stage) - {Stage.OVER}
    for view in views:
        actions = view.legal_actions[:: len(view.legal_actions) // 5 + 1] + view.legal_actions[-1:]
        estimates = appraise(view, actions)
        assert len(estimates) == len(actions)
        assert estimates == appraise(view, actions)


def test_a_seat_that_is_not_to_act_gets_no_move():
    match = positions(2, "default")[0]
    with pytest.raises(ValueError, match="not with this view's seat"):
        spieltisch.bot("hard").choose(match.view(1 - match.to_act))


def test_tuning_learns_weights_for_the_terms_that_are_shipped(tmp_path):
    out = tmp_path / "weights.json"
    tune_salamanca.main(["--passes", "1", "--games", "5", "--out", str(out)])
    learnt = json.loads(out.read_text())
    assert len(learnt) > 90
    assert learnt.keys() <= json.loads(FILE.read_text()).keys()
    assert all(weight > 0 for weight in learnt["land"])
