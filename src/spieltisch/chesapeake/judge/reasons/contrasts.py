"""What sets one line apart from another, each point weighed in the mover's dollars."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import BuyShare, SellShares, StartCorporation
from spieltisch.chesapeake.judge import network
from spieltisch.chesapeake.judge.appraisal import Appraisal
from spieltisch.chesapeake.judge.features import NAMES, Array
from spieltisch.chesapeake.judge.habits.shares import dump_size
from spieltisch.chesapeake.judge.network import Nets
from spieltisch.chesapeake.judge.reasons.stock import COSTLY, about, share_forecast
from spieltisch.chesapeake.judge.trials import Trial
from spieltisch.chesapeake.rules import phases, shares
from spieltisch.chesapeake.rules.transition import added
from spieltisch.chesapeake.state import SHARE, Auction, GameOver, OperatingRound, State, StockRound
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.judge import Line
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing

WORTH_SAYING = 10
PRIORITY = 25
"""What the priority deal is taken to be worth, to rank it among the other points."""

Point = tuple[float, str]


class Contrast:
    """Only what speaks for the first line is said."""

    def __init__(
        self, nets: Nets, appraisal: Appraisal, view: ChesapeakeView, line: Line, other: Line
    ) -> None:
        assert view.to_act is not None
        self.nets, self.appraisal, self.players = nets, appraisal, view.players
        self.state, self.seat, self.gain = view.state, view.to_act, line.lead - other.lead
        self.is_worse = line.chance < other.chance
        self.one: Trial = line.detail
        self.other: Trial = other.detail

    def warnings(self) -> Iterator[str]:
        """The dangers that the other line runs, and this one does not."""
        broke = [[_is_bankrupt(end, self.seat) for end in e.ends] for e in (self.one, self.other)]
        if all(broke[1]) and not any(broke[0]):
            yield _("Otherwise you go bankrupt.")
        if not isinstance(self.state.round, StockRound):
            return
        safe, risky = (self._after(each) for each in (self.one, self.other))
        for c in risky.corporations.values():
            if _could_inherit(risky, c.id, self.seat) and not _could_inherit(safe, c.id, self.seat):
                due = phases.cheapest_price(risky) - c.treasury
                if c.floated and not c.trains and due > COSTLY:
                    line = _(
                        "The {corporation} has no train and {cash}. If you hold {count} shares,"
                        " {player} can hand it to you, and its train would cost you about"
                        " {outlay}."
                    )
                elif (due := round(self.appraisal.outlay[c.id])) > COSTLY:
                    line = _(
                        "The {corporation} has {cash} for its next train. If you hold {count}"
                        " shares, {player} can hand it to you, and you would add about {outlay}."
                    )
                else:
                    continue
                yield line.format(
                    corporation=c.id,
                    cash=money(c.treasury),
                    count=c.holdings[self.seat] // SHARE,
                    player=self.players[c.seat],
                    outlay=about(due),
                )

    def _after(self, tried: Trial) -> State:
        return rules.apply_unchecked(self.state, tried.actions[0])[0]

    def differences(self) -> list[str]:
        """The weightiest first."""
        points = [*self._plan(), *self._cash(), *self._priority(), *self._rivals()]
        if not any(isinstance(e.round, GameOver) for e in (*self.one.ends, *self.other.ends)):
            points += self._forecasts()
        points.sort(key=lambda point: -point[0])
        sentences = [sentence for weight, sentence in points if weight >= WORTH_SAYING]
        # The chance decides, and it may rise while the lead over the mean of the others falls.
        if self.gain >= WORTH_SAYING / 2 and not self.is_worse:
            line = _("In the end you should be about {cash} better off against the others.")
            sentences.append(line.format(cash=about(self.gain)))
        elif self.gain <= -WORTH_SAYING / 2 and self.is_worse:
            line = _("But in the end you should be about {cash} worse off against the others.")
            sentences[1:] = [line.format(cash=about(-self.gain))]
        return sentences

    def _plan(self) -> Iterator[Point]:
        """What the line goes on to do."""
        one, other = self.one.ends, self.other.ends
        first = self.one.actions[0]
        for action in self.one.actions[1:]:
            if isinstance(action, StartCorporation):
                line = _("You can then start the {corporation} at {par}.")
                yield 1000, line.format(corporation=action.corporation, par=money(action.par))
        if isinstance(self.state.round, OperatingRound):
            name = self.state.turn.corporation
            fleet, rival = (ends[0].corporations[name].trains for ends in (one, other))
            if fleet and fleet not in (rival, self.state.operating.trains) and self.one.actions[1:]:
                line = _("The {corporation} can then end its turn with these trains: {trains}.")
                names = listing(list(fleet))
                yield 80, line.format(corporation=name, trains=names)
            return
        more = {
            name: self._mean_shares(one, name) - self._mean_shares(other, name) for name in NAMES
        }
        named = [getattr(each.actions[0], "corporation", "") for each in (self.one, self.other)]
        for c in self.state.corporations.values():
            if c.floated and c.id in named and more[c.id] >= 0.5:
                yield 30, share_forecast(self.appraisal, self.state, c.id)
            elif (
                more[c.id] >= 0.75 and isinstance(first, SellShares | BuyShare) and c.id != named[0]
            ):
                line = _("That should leave you with more of the {corporation}.")
                yield 25 * more[c.id], line.format(corporation=c.id)
        yield from self._swap(more)

    def _swap(self, more: Mapping[str, float]) -> Iterator[Point]:
        gains = {
            name: forecast[network.DIVIDENDS] + forecast[network.RISE]
            for name, forecast in self.appraisal.forecasts.items()
            if self.state.corporations[name].floated
        }
        kept, given = (pick(gains, key=more.__getitem__, default="") for pick in (max, min))
        if kept and more[kept] >= 0.5 and more[given] <= -0.5:
            line = _(
                "By the end, a share of the {corporation} should gain about {cash} in dividends and"
                " price, and one of the {rival} only {other}."
            )
            words = {"cash": about(gains[kept]), "other": about(gains[given])}
            gain = (gains[kept] - gains[given]) * more[kept]
            yield gain / 2, line.format(corporation=kept, rival=given, **words)

    def _mean_shares(self, ends: Sequence[State], name: str) -> float:
        return fmean([end.corporations[name].holdings[self.seat] / SHARE for end in ends])

    def _cash(self) -> Iterator[Point]:
        if isinstance(self.state.round, OperatingRound):
            one, other = self.one.ends[0], self.other.ends[0]
            mine, less = one.cash[self.seat], other.cash[self.seat]
            line = _("You end the turn with {cash} in hand, rather than {other}.")
            yield mine - less, line.format(cash=money(mine), other=money(less))
            name = self.state.turn.corporation
            kept, spent = one.corporations[name].treasury, other.corporations[name].treasury
            if self.state.operating.seat == self.seat and self.appraisal.rounds:
                line = _("Your {corporation} keeps {cash} in its treasury, rather than {other}.")
                words = {"corporation": name, "cash": money(kept), "other": money(spent)}
                yield (kept - spent) / 3, line.format_map(words)

    def _priority(self) -> Iterator[Point]:
        if isinstance(self.state.round, StockRound) and not self.state.bank_broken:
            has = [[end.priority == self.seat for end in e.ends] for e in (self.one, self.other)]
            if all(has[0]) and not any(has[1]):
                yield PRIORITY, _("You should get the priority deal for the next stock round.")

    def _rivals(self) -> Iterator[Point]:
        losses = (self.other.standings - self.one.standings).mean(
            (0, 1)
        ) * self.appraisal.mean_score
        rivals = [seat for seat in range(len(losses)) if seat != self.seat]
        hit = max(rivals, key=lambda seat: losses[seat])
        beyond = losses[hit] - fmean([losses[seat] for seat in rivals if seat != hit] or [0])
        if len(rivals) > 1 and losses[hit] > 0 and not isinstance(self.state.round, Auction):
            line = _("It should set {player} back by about {cash} against your other rivals.")
            yield beyond / 12, line.format(player=self.players[hit], cash=about(beyond))

    def _forecasts(self) -> Iterator[Point]:
        one, other = (self._forecast(each) for each in (self.one, self.other))
        outlays = [
            fmean([_outlay(end, found, self.seat) for end in each.ends])
            for each, found in ((self.one, one), (self.other, other))
        ]
        line = _(
            "Trains should cost you about {cash} of your own from here on, rather than {other}."
        )
        if (saved := outlays[1] - outlays[0]) >= 3 * WORTH_SAYING:
            yield saved, line.format(cash=about(outlays[0]), other=about(outlays[1]))
        for number, name in enumerate(NAMES):
            if not all(e.corporations[name].floated for e in (*self.one.ends, *self.other.ends)):
                continue
            more, less = (max(0, found[number, network.DIVIDENDS]) for found in (one, other))
            if more - less >= 2 * WORTH_SAYING:
                line = _(
                    "Your {corporation} shares should each pay about {cash} from then on,"
                    " rather than {other}."
                )
                weight = (more - less) * self._mean_shares(self.one.ends, name)
                yield weight, line.format(corporation=name, cash=about(more), other=about(less))

    def _forecast(self, tried: Trial) -> Array:
        forecasts: Array = self.nets.outputs(tried.ends).forecasts.mean((0, 1))
        return forecasts


def _is_bankrupt(state: State, seat: int) -> bool:
    return isinstance(state.round, GameOver) and state.round.bankrupt == seat


def _could_inherit(state: State, name: str, seat: int) -> bool:
    c = state.corporations[name]
    if c.president in (None, seat) or not (count := dump_size(c)):
        return False
    return shares.president_with(c, added(c.holdings, c.seat, -count * SHARE)) == seat


def _outlay(state: State, forecasts: Array, seat: int) -> float:
    presided = [c.president == seat for c in state.corporations.values()]
    return float(forecasts[presided, network.OUTLAY].clip(0).sum())
