from itertools import pairwise

import pytest
from msgspec.structs import replace

import spieltisch
from spieltisch.core.language import using_language
from spieltisch.salamanca.judge import JUDGE
from spieltisch.salamanca.state import Stage
from tests.salamanca.judge.games import TABLES, one_of_each_stage, positions


@pytest.mark.parametrize(("seats", "rules"), TABLES)
def test_any_legal_action_can_be_judged(seats, rules):
    for match in one_of_each_stage(seats, rules):
        view = match.view(match.to_act)
        also = [view.legal_actions[0], view.legal_actions[-1]]
        candidates = spieltisch.analyse(view, also=also, effort=0.25).candidates
        actions, chances = (
            [each.action for each in candidates],
            [each.chance for each in candidates],
        )
        assert set(also) <= set(actions) <= set(view.legal_actions)
        assert len(set(actions)) == len(actions)
        assert chances == sorted(chances, reverse=True)
        assert all(1 <= len(each.reasons) <= 3 for each in candidates)


def test_every_stage_is_among_those_positions():
    stages = {match.state.stage for table in TABLES for match in one_of_each_stage(*table)}
    assert stages == set(Stage) - {Stage.OVER}


def midway(stage):
    return next(
        match
        for match in positions(4, "default")[80:]
        if match.state.stage is stage and len(match.legal_actions()) > 2
    )


@pytest.mark.parametrize("stage", [Stage.CARD, Stage.ACTION, Stage.LAY])
def test_the_expert_plays_the_hint_and_more_candidates_change_no_others(stage):
    match = midway(stage)
    view = match.view(match.to_act)
    plain = spieltisch.analyse(view).candidates
    assert spieltisch.bot("expert", seed=5).choose(view) == plain[0].action
    wider = spieltisch.analyse(view, also=view.legal_actions[-2:]).candidates
    chances = {each.action: each.chance for each in wider}
    assert [chances[each.action] for each in plain] == [each.chance for each in plain]


def test_the_secrets_make_no_difference():
    match = midway(Stage.CARD)
    seat, twin = match.to_act, match.copy()
    hands = [hand if n == seat else (10,) * len(hand) for n, hand in enumerate(match.state.hands)]
    state = replace(match.state, hands=tuple(hands), pile=match.state.pile[::-1])
    twin.steps[-1] = replace(twin.steps[-1], state=state)
    assert spieltisch.analyse(twin.view(seat), effort=0.25) == spieltisch.analyse(
        match.view(seat), effort=0.25
    )


def test_reasons_are_translated_sentences():
    found = set()
    for match in positions(4, "default")[::9]:
        view = match.view(match.to_act)
        lines = JUDGE.search(view, view.legal_actions[-1:], 0.1)
        for line, other in ((lines[0], lines[-1]), (lines[-1], lines[0])):
            english = JUDGE.reasons(view, line, other)
            with using_language("de"):
                assert not set(english) & set(JUDGE.reasons(view, line, other))
            found.update(english)
    assert len(found) > 30
    assert all(reason.endswith(".") and not set("\n{}[]%") & set(reason) for reason in found)


@pytest.mark.parametrize(("seats", "rules"), [(2, "published"), (4, "default")])
def test_a_bots_remark_is_one_translated_line_that_gives_no_secret_away(seats, rules):
    matches, remarks = positions(seats, rules), set()
    for match, after in pairwise(matches):
        view, action = match.view(match.to_act), after.actions[-1]
        remark = JUDGE.explain(view, action)
        assert remark.endswith(".") and not set("\n{}[]") & set(remark)
        other = replace(view, hand=(9, 9), drawn=1, money=77, events=())
        assert JUDGE.explain(other, action) == remark
        with using_language("de"):
            assert JUDGE.explain(view, action) != remark
        remarks.add(remark)
    assert len(remarks) > 20
