"""Salamanca's judge. docs/judgement.md says how it thinks."""

from collections.abc import Hashable, Sequence
from random import Random

from spieltisch.core.judge import Forecast, Judge, Line
from spieltisch.core.training import Training
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Plague, Sell
from spieltisch.salamanca.judge.network import shipped
from spieltisch.salamanca.judge.reasons import reasons
from spieltisch.salamanca.judge.remarks import remark
from spieltisch.salamanca.judge.search import Search, forecast
from spieltisch.salamanca.judge.training import SelfPlay
from spieltisch.salamanca.view import SalamancaView


class SalamancaJudge(Judge[SalamancaView]):
    def forecast(self, view: SalamancaView) -> Forecast:
        return forecast(shipped(), view)

    def search(self, view: SalamancaView, also: Sequence[Action], effort: float) -> list[Line]:
        return Search(shipped(), view, "search", effort).best_lines(also)

    def choose(self, view: SalamancaView, chance: Random) -> Action:
        only, *others = view.legal_actions
        return super().choose(view, chance) if others else only

    def compare(self, view: SalamancaView, actions: Sequence[Action], effort: float) -> list[Line]:
        return Search(shipped(), view, "compare", effort).lines_of(actions)

    def reasons(self, view: SalamancaView, line: Line, other: Line | None) -> list[str]:
        return reasons(view, line, other)

    def explain(self, view: SalamancaView, action: Action) -> str:
        return remark(view, action)

    def topic(self, view: SalamancaView, played: Action, better: Action) -> Hashable:
        """A sale, a conde's place or a plague's can stay open. Tiles and stacks come anew."""
        return better if isinstance(better, Sell | Conde | Plague) else len(view.events)

    def training(self) -> Training:
        return SelfPlay()


JUDGE = SalamancaJudge()
