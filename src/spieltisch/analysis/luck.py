"""What chance did to the winning chances, apart from anybody's decision."""

from statistics import fmean

from spieltisch.analysis.position import forecast
from spieltisch.catalog import find_judge
from spieltisch.core.match import Match

DEALS = 12


def luck(match: Match, at: int) -> tuple[float, ...] | None:
    """By seat, for the action after `at` others, if it brought something hidden to light.

    It is the chance after what came, less the mean after the same action in other deals.
    """
    before, step = match.steps[at : at + 2]
    rules, seat = match.rules, step.seat
    if rules.to_act(step.state) is None or not rules.reveals(before.state, step.events):
        return None
    assert step.action is not None
    judge, view, others = find_judge(rules.name), match.at(at).view(seat), []
    for deal in range(DEALS):
        other = view.sample(deal)
        other.play(step.action)
        others.append(forecast(judge, other.view(seat)).chances)
    came = forecast(judge, match.at(at + 1).view(seat)).chances
    return tuple(chance - fmean(rest) for chance, *rest in zip(came, *others, strict=True))
