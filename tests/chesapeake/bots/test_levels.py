"""The levels in positions that others have played into. The ladder measures their strength."""

import pickle

import pytest

import spieltisch
from spieltisch.chesapeake.bots import BOTS
from spieltisch.core.language import using_language
from tests.chesapeake.judge.samples import KINDS, sample
from tests.chesapeake.positions import new


@pytest.mark.parametrize("level", BOTS)
def test_a_level_takes_over_anywhere_by_seed_and_view_alone_and_gives_a_reason(level):
    veteran = BOTS[level](5)
    for kind in KINDS:
        match = sample(kind)[0]
        view = match.view(match.to_act)
        match.play(action := veteran.choose(view))
        assert action == BOTS[level](5).choose(pickle.loads(pickle.dumps(view)))
        english = veteran.explain(view, action)
        with using_language("de"):
            assert english != veteran.explain(view, action)
        assert english.endswith(".") and "{" not in english


@pytest.mark.parametrize(("seats", "off_the_rails"), [(2, True), (6, False)])
def test_the_levels_get_through_an_opening_to_a_first_train(seats, off_the_rails):
    match = new(seats, off_the_rails=off_the_rails)
    bots = [spieltisch.bot(("normal", "easy")[seat % 2], seed=seat) for seat in range(seats)]
    while getattr(match.state.round, "set", 0) < 2:
        match.play(bots[match.to_act].choose(match.view(match.to_act)))
        assert len(match.steps) < 200
    assert any(corporation.trains for corporation in match.state.corporations.values())
