"""What one seat did in a game of 18Chesapeake, as named observations."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile
from statistics import fmean

from spieltisch.chesapeake import events
from spieltisch.chesapeake.state import BANK
from spieltisch.core.match import Match
from spieltisch.core.values import Event
from spieltisch.web.screens.chesapeake.coaching.accounts import sources

Observations = Iterator[tuple[str, float]]


def observe(match: Match, seat: int) -> Observations:
    log = match.events_seen_by(None)
    yield "score", match.scores[seat]
    names = "start", "dividends", "prices", "privates", "trains"
    for name, (_label, amounts) in zip(names, sources(match), strict=True):
        yield f"from.{name}", amounts[seat]
    yield from _privates(log, seat)
    yield from _openings(match, log, seat)
    yield from _operating(match, seat)
    yield from _lives(log)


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


def _openings(match: Match, log: Sequence[Event], seat: int) -> Observations:
    """The corporations that floated in the first stock round, under their president then."""
    first = list(takewhile(lambda e: not isinstance(e, events.OperatingRoundStarted), log))
    starts = {e.corporation: e for e in first if isinstance(e, events.CorporationStarted)}
    opened = [
        e.corporation
        for e in first
        if isinstance(e, events.Floated) and starts[e.corporation].seat == seat
    ]
    yield "opens", bool(opened)
    for name in opened:
        runs = [e for e in log if isinstance(e, events.TrainsRan) and e.corporation == name]
        yield f"opening.par.{name}", starts[name].par
        yield f"opening.early.{name}", sum(sum(run.revenues) for run in runs[:4])
        yield f"opening.lead.{name}", match.scores[seat] / fmean(match.scores) - 1


def _operating(match: Match, seat: int) -> Observations:
    for before, step in zip(match.steps, match.steps[1:], strict=False):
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
                case events.TrainsRan():
                    for route, revenue in zip(event.routes, event.revenues, strict=True):
                        yield f"train.run.{route.train}", revenue


def _lives(log: Sequence[Event]) -> Observations:
    """How often a train of each kind ran, whoever owned it."""
    bought = Counter(e.train for e in log if isinstance(e, events.TrainBought) and e.source == BANK)
    runs = Counter(r.train for e in log if isinstance(e, events.TrainsRan) for r in e.routes)
    yield from ((f"train.runs.{train}", runs[train] / count) for train, count in bought.items())
