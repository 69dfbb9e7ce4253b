"""The events by which games are lost: rusting, dear trains, dumps, falling prices, idle turns."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from spieltisch.chesapeake import events
from spieltisch.chesapeake.state import BANK, Corporation, State
from spieltisch.chesapeake.wording.names import money, shares, train_name
from spieltisch.core.language import gettext as _
from spieltisch.core.language import ngettext
from spieltisch.core.match import Match
from spieltisch.core.values import Event
from spieltisch.web.screens.coaching import Episode

_LASTING = ("5", "6", "D")
"""Cheaper trains are bought for the pace of the game, not for what they earn."""


class Happened(NamedTuple):
    at: int
    event: Event
    before: State
    after: State
    """Around its whole action."""


def episodes(match: Match) -> Iterator[Episode]:
    log = [
        Happened(at, event, match.steps[at].state, step.state)
        for at, step in enumerate(match.steps[1:])
        for event in step.events
    ]
    teller = _Teller(log, match.players, set())
    for place, now in enumerate(log):
        match now.event:
            case events.TrainsRusted() as rusted:
                yield from teller.rusting(place, rusted)
            case events.TrainBought() as bought if bought.contribution or bought.source == BANK:
                yield from teller.purchase(place, bought)
            case events.SharesSold() as sold:
                yield from teller.sale(place, sold)
            case events.RevenueWithheld() as kept:
                yield teller.no_dividend(now, kept)
            case events.WentBankrupt(seat=seat, corporation=name):
                text = _("{player} went bankrupt over a train for the {corporation}.")
                lost = _only(seat, -10 * max(now.before.cash) - 1000, match.players)
                yield Episode(
                    now.at, text.format(player=match.players[seat], corporation=name), lost
                )


def _only(seat: int, amount: float, players: Sequence[str]) -> list[float]:
    return [amount * (each == seat) for each in range(len(players))]


def _sum(one: Sequence[float], other: Sequence[float]) -> list[float]:
    return [a + b for a, b in zip(one, other, strict=True)]


def _borne(corporation: Corporation, by_holders: float, by_president: float = 0) -> list[float]:
    return [
        -by_holders * percent / 100 - by_president * (seat == corporation.president)
        for seat, percent in enumerate(corporation.holdings)
    ]


class _Teller(NamedTuple):
    log: Sequence[Happened]
    players: Sequence[str]
    foretold: set[int]
    """The places of the purchases that have been told with their cause."""

    def last_revenue(self, place: int, name: str) -> int:
        for now in reversed(self.log[:place]):
            if isinstance(now.event, events.TrainsRan) and now.event.corporation == name:
                return sum(now.event.revenues)
        return 0

    def next_train(self, place: int, name: str) -> tuple[list[float], str, int]:
        """What its next train cost the president, a sentence if it did, and the place of that."""
        for later, now in enumerate(self.log[place + 1 :], place + 1):
            if isinstance(bought := now.event, events.TrainBought) and bought.corporation == name:
                if not bought.contribution:
                    break
                payer, runs = now.before.corporations[name].seat, self.runs_of(later, bought)
                text = _("Its next train, a {train} at {price}, cost {player} {cash} of their own.")
                if sold := self.sold_for(later, payer):
                    text += " " + ngettext(
                        "That forced the sale of a share.",
                        "That forced the sale of {count} shares.",
                        sold,
                    )
                if runs:
                    text += " " + _("The new train first ran for {first}.")
                text = text.format(
                    train=train_name(bought.train),
                    price=money(bought.price),
                    player=self.players[payer],
                    cash=money(bought.contribution),
                    count=sold,
                    first=money(runs[0] if runs else 0),
                )
                return _only(payer, -bought.contribution, self.players), text, later
        return _only(0, 0, self.players), "", place

    def sold_for(self, place: int, seat: int) -> int:
        """The shares that the seat had to sell in the turn of that purchase."""
        turn = takewhile(
            lambda now: not isinstance(now.event, events.RevenueWithheld | events.DividendPaid),
            reversed(self.log[:place]),
        )
        sales = (now.event for now in turn if isinstance(now.event, events.SharesSold))
        return sum(sale.count for sale in sales if sale.forced and sale.seat == seat)

    def spent(self, place: int, name: str) -> int:
        """What it has paid for trains so far."""
        bought = (now.event for now in self.log[:place])
        return sum(
            e.price for e in bought if isinstance(e, events.TrainBought) and e.corporation == name
        )

    def rusting(self, place: int, rusted: events.TrainsRusted) -> Iterator[Episode]:
        now = self.log[place]
        for name, count in Counter(rusted.owners).items():
            corporation = now.after.corporations[name]
            if corporation.trains:
                continue
            text = {
                1: _("The first {train} rusted the only train of {player}’s {corporation}."),
                2: _("The first {train} rusted both trains of {player}’s {corporation}."),
            }.get(count, _("The first {train} rusted all trains of {player}’s {corporation}."))
            text = text.format(
                train=train_name(now.after.phase),
                player=self.players[corporation.seat],
                corporation=name,
            )
            paid, more, purchase = self.next_train(place, name)
            revenue = self.last_revenue(place, name)
            self.foretold.add(purchase)
            if not revenue and (price := self.spent(place, name)):
                idle = _("It had spent {cash} on trains, and not yet run.")
                text += " " + idle.format(cash=money(price))
            elif revenue and not more:
                more = _("It had been running for {cash}.").format(cash=money(revenue))
            yield Episode(
                now.at, f"{text} {more}".strip(), _sum(paid, _borne(corporation, revenue))
            )

    def purchase(self, place: int, bought: events.TrainBought) -> Iterator[Episode]:
        now, name = self.log[place], bought.corporation
        corporation, runs = now.before.corporations[name], self.runs_of(place, bought)
        is_kept = (
            bought.train in _LASTING
            and bought.train in self.log[-1].after.corporations[name].trains
        )
        unearned = max(bought.price - sum(runs), 0) if is_kept else 0
        if place in self.foretold or not (bought.contribution or unearned):
            return
        if bought.contribution:
            text = _(
                "{player} paid {own} out of pocket towards the {corporation}’s {train} at {price}."
            )
        else:
            text = _("{player}’s {corporation} bought a {train} for {price}.")
        if not runs:
            more = _("It never ran there.")
        elif len(runs) == 1:
            more = _("It ran once, for {first}.")
        else:
            more = _("It first ran for {first}, and earned {total} in {count} runs.")
        text = f"{text} {more}".format(
            player=self.players[corporation.seat],
            corporation=name,
            train=train_name(bought.train),
            price=money(bought.price),
            own=money(bought.contribution),
            first=money(runs[0] if runs else 0),
            total=money(sum(runs)),
            count=len(runs),
        )
        yield Episode(now.at, text, _borne(corporation, unearned, bought.contribution))

    def runs_of(self, place: int, bought: events.TrainBought) -> list[int]:
        """Among equal trains, the new one is taken to run the poorest route."""
        runs = []
        for now in self.log[place + 1 :]:
            if bought.train not in now.before.corporations[bought.corporation].trains:
                if now.at > self.log[place].at:
                    break
            elif (
                isinstance(ran := now.event, events.TrainsRan)
                and ran.corporation == bought.corporation
            ):
                routes = zip(ran.routes, ran.revenues, strict=True)
                own = [revenue for route, revenue in routes if route.train == bought.train]
                runs += [min(own)] if own else []
        return runs

    def sale(self, place: int, sold: events.SharesSold) -> Iterator[Episode]:
        now, name = self.log[place], sold.corporation
        before, after = now.before.corporations[name], now.after.corporations[name]
        facts = {"player": self.players[sold.seat], "shares": shares(sold.count, name)}
        fall = _borne(after, 10 * (before.price - after.price))
        if before.president == sold.seat != after.president:
            paid, more, purchase = self.next_train(place, name)
            if paid[after.seat] and not after.trains and after.floated:
                self.foretold.add(purchase)
                text = _("{player} sold {shares}, which left {other} with the presidency.")
                text = text.format(**facts, other=self.players[after.seat])
                yield Episode(now.at, f"{text} {more}", _sum(paid, fall))
                return
        if after.price < before.price:
            text = _("{player} sold {shares}, and the price fell from {before} to {after}.")
            text = text.format(**facts, before=money(before.price), after=money(after.price))
            yield Episode(now.at, text, fall)

    def no_dividend(self, now: Happened, kept: events.RevenueWithheld) -> Episode:
        corporation = now.after.corporations[kept.corporation]
        if kept.revenue:
            text = _("{player}’s {corporation} withheld {cash}, and its price fell.")
        else:
            text = _("{player}’s {corporation} earned nothing, and its price fell.")
        text = text.format(
            player=self.players[corporation.seat],
            corporation=kept.corporation,
            cash=money(kept.revenue),
        )
        fall = now.before.corporations[kept.corporation].price - corporation.price
        return Episode(now.at, text, _borne(corporation, kept.revenue + 10 * max(fall, 0)))
