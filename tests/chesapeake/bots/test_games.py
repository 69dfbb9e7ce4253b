"""Whole games, and positions that others have played into."""

import pickle

import pytest

import spieltisch
from spieltisch.chesapeake.bots import BOTS, Hard, appraise
from spieltisch.chesapeake.events import OfferMade
from spieltisch.core.language import using_language
from tests.chesapeake.positions import new
from tests.chesapeake.recorded import KEPT, WALKTHROUGH, name_of


class Hasty(Hard):
    work = 50


def played(levels, **options):
    match = new(len(levels), **options)
    bots = [spieltisch.bot(level, seed=seat) for seat, level in enumerate(levels)]
    while not match.is_over:
        match.play(bots[match.to_act].choose(match.view(match.to_act)))
    return match


@pytest.mark.parametrize(
    ("seats", "off_the_rails"), [(2, False), (4, False), (6, False), (3, True)]
)
def test_bots_play_a_full_game_and_make_no_offers(seats, off_the_rails):
    match = played((["normal", "normal", "easy"] * 2)[:seats], off_the_rails=off_the_rails)
    assert match.state.round.reason != "bankruptcy"
    assert sum(corporation.floated for corporation in match.state.corporations.values()) >= 6
    assert not any(isinstance(event, OfferMade) for event in match.view(None).events)


def test_easy_beats_random():
    scores = played(["random", "easy", "random"]).scores
    assert scores[1] > 1.5 * max(scores[0], scores[2])


@pytest.mark.parametrize("game", KEPT, ids=name_of)
def test_every_level_takes_over_in_games_of_random_play_and_gives_a_reason(game):
    whole = spieltisch.load(game)
    for at in range(3, len(whole.actions), 23):
        for level in (BOTS["easy"], BOTS["normal"], Hasty):
            match = whole.at(at)
            view, bot = match.view(match.to_act), level(1)
            match.play(action := bot.choose(view))
            english = bot.explain(view, action)
            with using_language("de"):
                assert english != bot.explain(view, action)
            assert english.endswith(".") and "{" not in english


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_move_depends_on_the_seed_and_the_view_alone(level):
    whole, veteran = spieltisch.load(WALKTHROUGH), BOTS[level](5)
    for at in range(0, 83, 6):
        view = whole.at(at).view(whole.at(at).to_act)
        assert veteran.choose(view) == BOTS[level](5).choose(pickle.loads(pickle.dumps(view)))


def test_every_move_of_a_game_can_be_appraised():
    whole = spieltisch.load(KEPT[0])
    for at in range(1, len(whole.actions), 17):
        view = whole.at(at).view(whole.at(at).to_act)
        actions = [whole.actions[at], *view.legal_actions[-2:]]
        values = appraise(view, actions)
        assert len(values) == len(actions) and values == appraise(view, actions)
