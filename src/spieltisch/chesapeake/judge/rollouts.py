"""Playing a line on for some rounds, which shows what the nets misjudged where it ended."""

from random import Random

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.network import Nets
from spieltisch.chesapeake.judge.operating import QUICK
from spieltisch.chesapeake.judge.selfplay import Holder
from spieltisch.chesapeake.state import OperatingRound, State

ROUNDS = 2
"""The whole operating rounds that are played."""


class _Hasty(Holder):
    survey, weighing = QUICK, 0


def rolled_out(nets: Nets, root: State, state: State, number: int) -> State:
    """Steady players go on from `state`. All lines from one `root` stop at the same round."""
    appraisals: dict[object, Appraisal] = {}
    seats = range(len(state.cash))
    players = [_Hasty(nets, Random(f"{number} {seat}"), 0, appraisals) for seat in seats]
    first, begun = _operating_round(root), set[object]()
    while (seat := state.to_act) is not None:
        if (now := _operating_round(state)) not in (None, first):
            begun.add(now)
        if len(begun) > ROUNDS:
            break
        state = rules.apply_unchecked(state, players[seat].choose(state))[0]
    return state


def _operating_round(state: State) -> tuple[int, int] | None:
    now = state.round
    return (now.set, now.number) if isinstance(now, OperatingRound) else None
