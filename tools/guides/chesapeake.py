"""What the seats did in a game of 18Chesapeake, as named observations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from spieltisch.chesapeake import events
from spieltisch.chesapeake.rules.shares import certificate_limit, certificates
from spieltisch.chesapeake.state import BANK, StockRound
from spieltisch.core.match import Match
from spieltisch.core.values import Event
from spieltisch.web.screens.chesapeake.coaching.accounts import sources

Observations = Iterator[tuple[str, float]]
EARLY_TURNS = 5


def observe(match: Match) -> Observations:
    log = match.events_seen_by(None)
    yield from _openings(log)
    yield from _lives(log)
    names = "start", "dividends", "prices", "privates", "trains"
    for seat in range(len(match.players)):
        yield "score", match.scores[seat]
        for name, (_label, amounts) in zip(names, sources(match), strict=True):
            yield f"from.{name}", amounts[seat]
        yield from _privates(log, seat)
        yield from _operating(match, seat)
        yield from _shares(match, seat)


def _privates(log: Sequence[Event], seat: int) -> Observations:
    for bought in log:
        if isinstance(bought, events.PrivateBought) and (bought.buyer, bought.seller) == (
            seat,
            BANK,
        ):
            paid = [
                e
                for e in log
                if isinstance(e, events.Payment)
                and (e.payee, e.subject) == (seat, bought.private)
                and e.purpose in ("income", "private")
            ]
            yield f"private.price.{bought.private}", bought.price
            yield f"private.cash.{bought.private}", sum(e.amount for e in paid)
            if bought.private != "CV":
                yield "private.sold", any(e.purpose == "private" for e in paid)


def _openings(log: Sequence[Event]) -> Observations:
    """The corporations that floated before the first operating round."""
    first = list(takewhile(lambda e: not isinstance(e, events.OperatingRoundStarted), log))
    starts = {e.corporation: e for e in first if isinstance(e, events.CorporationStarted)}
    for name in (e.corporation for e in first if isinstance(e, events.Floated)):
        turns = [
            e.revenue
            for e in log
            if isinstance(e, events.DividendPaid | events.RevenueWithheld) and e.corporation == name
        ]
        yield f"opening.early.{name}", sum(turns[:EARLY_TURNS])
        yield f"opening.par.{name}", starts[name].par


def _operating(match: Match, seat: int) -> Observations:
    for before, step in pairwise(match.steps):
        for event in step.events:
            name = getattr(event, "corporation", None)
            if name is None or before.state.corporations[name].president != seat:
                continue
            match event:
                case events.DividendPaid():
                    yield "withholds", False
                case events.RevenueWithheld() if event.revenue:
                    yield "withholds", True
                case events.TrainBought(source="bank"):
                    yield f"train.pocket.{event.train}", event.contribution
                    yield f"train.price.{event.train}", event.price
                case events.TrainsRan():
                    for route, revenue in zip(event.routes, event.revenues, strict=True):
                        yield f"train.run.{route.train}", revenue


def _lives(log: Sequence[Event]) -> Observations:
    """How often a train of each kind ran, through all its owners."""
    bought = Counter(e.train for e in log if isinstance(e, events.TrainBought) and e.source == BANK)
    runs = Counter(r.train for e in log if isinstance(e, events.TrainsRan) for r in e.routes)
    yield from ((f"train.runs.{train}", runs[train] / count) for train, count in bought.items())


def _shares(match: Match, seat: int) -> Observations:
    for before, step in pairwise(match.steps):
        ends = isinstance(before.state.round, StockRound) and not isinstance(
            step.state.round, StockRound
        )
        if ends and certificates(step.state, seat) < certificate_limit(step.state):
            yield "idle_cash", before.state.cash[seat]
    log = match.events_seen_by(None)
    yield "started", sum(isinstance(e, events.CorporationStarted) and e.seat == seat for e in log)
    changes = [e for e in log if isinstance(e, events.PresidentChanged)]
    yield "handed_over", sum(e.previous == seat for e in changes)
