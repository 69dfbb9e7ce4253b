"""A corporation never pays more than it holds (C4)."""

from spieltisch.chesapeake.rules.reasons import Reason
from spieltisch.chesapeake.state import Corporation
from spieltisch.core.refusals import Refusal, refuse


def treasury_refusal(corporation: Corporation, price: int, rule: str) -> Refusal | None:
    if price <= corporation.treasury:
        return None
    return refuse(rule, Reason.TREASURY, corporation=corporation.id, cash=corporation.treasury)
