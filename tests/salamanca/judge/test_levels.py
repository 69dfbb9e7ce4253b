import pytest

import spieltisch
from tests.salamanca.judge.games import TABLES, one_of_each_stage, positions


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
@pytest.mark.parametrize(("seats", "rules"), TABLES)
def test_every_level_has_a_legal_move_that_its_seed_decides(level, seats, rules):
    seasoned = spieltisch.bot(level, seed=1)
    for match in one_of_each_stage(seats, rules):
        view = match.view(match.to_act)
        action = seasoned.choose(view)
        assert action in view.legal_actions
        assert action == spieltisch.bot(level, seed=1).choose(view)
        assert seasoned.explain(view, action).endswith(".")


def test_a_seat_that_is_not_to_act_gets_no_move():
    match = positions(4, "default")[0]
    with pytest.raises(ValueError, match="not with this view's seat"):
        spieltisch.bot("hard").choose(match.view((match.to_act + 1) % 4))
