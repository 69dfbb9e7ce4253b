"""Paying and withholding, side by side."""

from spieltisch.chesapeake.actions import Pay, Withhold
from spieltisch.chesapeake.events import TrainsRan
from spieltisch.chesapeake.rules import dividends
from spieltisch.chesapeake.state import SHARE, Party
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.chesapeake.decisions.run_draft import RunDraft
from spieltisch.web.screens.chesapeake.situation import Decision, MapMarks, Situation


def decide(now: Situation) -> Decision:
    state, corporation, revenue = now.state, now.state.operating, now.state.turn.revenue
    prompt = now.prompt(
        _("{corporation} ({player}): pay out {revenue}, or withhold it"),
        _("{corporation} ({player}) is to pay out or withhold {revenue}"),
        revenue=money(revenue),
    )
    ran = next((e for e in reversed(now.view.events) if isinstance(e, TrainsRan)), None)
    routes = RunDraft.of(state, ran.routes).routes if ran else ()
    if not now.deciding:
        return Decision(prompt, "turn", marks=MapMarks(routes=routes))

    def shares(amounts: dict[Party, int]) -> list[tuple[str, int]]:
        return [
            (now.players[party] if isinstance(party, int) else _("Treasury"), amount)
            for party, amount in sorted(amounts.items(), key=lambda item: -item[1])
        ]

    each = _("{amount} a share").format(amount=money(revenue * SHARE // 100))
    sides = [
        (now.choice(Pay(), _("Pay out"), each), shares(dividends.payout(corporation, revenue))),
        (now.choice(Withhold(), _("Withhold")), shares({corporation.id: revenue})),
    ]
    return Decision(prompt, "dividend", {"sides": sides}, MapMarks(routes=routes))
