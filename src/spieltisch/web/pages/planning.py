"""What a plan has changed so far."""

from typing import NamedTuple

from spieltisch.web.pages.visit import Visit


class Effect(NamedTuple):
    label: str
    change: str
    is_gain: bool


def effects(visit: Visit) -> list[Effect]:
    """Changes and not totals, since a secret total was only dealt afresh."""
    before, now, screen = visit.match.at(0), visit.match, visit.screen
    then = screen.plan_figures(before.view(None))
    changes = [
        *((name, now.scores[seat] - before.scores[seat]) for seat, name in enumerate(now.players)),
        *((label, n - then.get(label, 0)) for label, n in screen.plan_figures(visit.view).items()),
    ]
    return [Effect(label, screen.amount(abs(n)), n > 0) for label, n in changes if n]
