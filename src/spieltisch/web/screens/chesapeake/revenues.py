"""The sheet of every corporation's revenue, round by round."""

from collections import Counter

from spieltisch.chesapeake import events
from spieltisch.chesapeake.view import ChesapeakeView
from spieltisch.web.screens.chesapeake import recent
from spieltisch.web.screens.chesapeake.markup import TEMPLATES
from spieltisch.web.screens.chesapeake.recent import Revenue


def by_round(view: ChesapeakeView) -> dict[str, dict[str, Revenue]]:
    """By operating round, such as "3.1", and by corporation."""
    rounds = dict[str, dict[str, Revenue]]()
    row = dict[str, Revenue]()
    for event in view.events:
        if isinstance(event, events.OperatingRoundStarted):
            row = rounds[f"{event.set}.{event.number}"] = {}
        elif isinstance(event, events.DividendPaid | events.RevenueWithheld):
            row[event.corporation] = recent.revenue_of(event)
    return rounds


def draw_revenues(view: ChesapeakeView) -> str:
    rounds, paid, withheld = by_round(view), Counter[str](), Counter[str]()
    for row in rounds.values():
        for name, revenue in row.items():
            (paid if revenue.is_paid else withheld)[name] += revenue.amount
    names = [name for name in recent.operating_order(view) if view.corporations[name].floated]
    return TEMPLATES.render(
        "panels/revenues", rounds=rounds, names=names, paid=paid, withheld=withheld
    )
