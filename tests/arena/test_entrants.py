import pytest

from spieltisch.arena.entrants import ArenaError, find_bot

PICKS = "tests.arena.bots:Picks"


def test_arguments_are_literals_and_a_given_seed_stands():
    assert find_bot(f"{PICKS}(-1)")(5).index == -1
    for given, seed in (("", 5), ("seed=7, ", 7)):
        entry = f"{PICKS} (index=2, {given}expect=[{seed}, {{'a:b': (-1.5, '(c)')}}])"
        assert find_bot(entry)(5).index == 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("(index=print('ran'))", "print('ran') is no literal"),
        ("([print('ran')])", "[print('ran')] is no literal"),
        ("(f'{print(1)}')", "is no literal"),
        ("(index=first)", "first is no literal"),
        ("(2**8)", "2**8 is no literal"),
        ("({[]: 1})", "is no literal"),
        ("(*[1])", "is no literal"),
        ("(**{'index': 1})", "name each argument"),
        ("(index=1, index=2)", "index is given twice"),
        ("(1, index=2)", "multiple values"),
        ("(1, depth=2)", "unexpected keyword argument 'depth'; Picks takes index, seed, expect."),
        ("()", "missing a required argument: 'index'"),
        ("(1", "must be written as in"),
        ("(1)(print('ran'))", "must be written as in"),
        ("(1).choose(print('ran'))", "must be written as in"),
        ("(1), print('ran')", "must be written as in"),
        ("(" * 400 + ")" * 400, "must be written as in"),
        ("(" + "-" * 900 + "1)", "is no literal"),
        ("(1,\n)", "control character"),
        ("('" + "x" * 1000 + "')", "longer than 1,000 characters"),
    ],
    ids=lambda text: text[:30],
)
def test_anything_else_gets_one_line_and_is_not_run(arguments, message, capsys):
    with pytest.raises(ArenaError) as refusal:
        find_bot(PICKS + arguments)
    assert message in str(refusal.value)
    assert len(str(refusal.value).splitlines()) == 1
    assert capsys.readouterr().out == ""


def test_a_level_takes_no_arguments():
    with pytest.raises(ArenaError, match=r"hard\(effort=2\): a level takes no arguments"):
        find_bot("hard(effort=2)")
