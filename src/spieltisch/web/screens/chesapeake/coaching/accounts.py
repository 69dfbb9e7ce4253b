"""Who gained what, in a round and in the whole game."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from spieltisch.chesapeake import events
from spieltisch.chesapeake.rules.ending import private_value, share_value
from spieltisch.chesapeake.state import SHARE, State
from spieltisch.chesapeake.wording.names import money
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, ngettext, pgettext
from spieltisch.core.match import Match
from spieltisch.web.screens.coaching import Round

TELLING = 0.2
"""The part by which two seats' gains must differ to explain anything."""
IDLE_CASH = 100
"""It would have bought a share."""


def account(
    match: Match, rounds: Sequence[Round], number: int, seat: int, rival: int, sign: int
) -> str:
    one, pair = rounds[number], (seat, rival)
    if isinstance(one.events[0], events.AuctionStarted):
        return " ".join(_privates(match, one, each) for each in pair)
    if isinstance(one.events[0], events.StockRoundStarted):
        later = list(takewhile(_is_operating, rounds[number + 1 :]))
        gains = [sum(_gains(match, each, holder).total() for each in later) for holder in pair]
        told = (_portfolio(match, one, *each) for each in zip(pair, gains, strict=True))
        return " ".join(told) if _shows(sign, *gains) else ""
    mine, theirs = (_gains(match, one, each) for each in pair)
    if not _shows(sign, mine.total(), theirs.total()):
        return ""
    names = {"player": match.players[seat], "other": match.players[rival]}
    text = _("From dividends and share prices, {player} made {cash} and {other} made {other_cash}.")
    text = text.format(**names, cash=money(mine.total()), other_cash=money(theirs.total()))
    if idle := _unpaid(match, one, seat if sign < 0 else rival):
        return f"{text} {idle}"
    gaps = {name: sign * (mine[name] - theirs[name]) for name in (*mine, *theirs)}
    name = max(gaps, key=gaps.__getitem__)
    held = match.steps[one.start].state.corporations[name].holdings
    ran = [e for e in one.events if isinstance(e, events.TrainsRan) and e.corporation == name]
    more = _(
        "The {corporation} counted most: it ran for {cash}, and {player} held {own}% of it to "
        "{other}’s {theirs}%."
    )
    revenue = money(sum(sum(each.revenues) for each in ran))
    return f"{text} " + more.format(
        **names, corporation=name, cash=revenue, own=held[seat], theirs=held[rival]
    )


def _unpaid(match: Match, one: Round, seat: int) -> str:
    corporations = match.steps[one.start].state.corporations
    kept = (e.corporation for e in one.events if isinstance(e, events.RevenueWithheld))
    if own := [name for name in kept if corporations[name].president == seat]:
        text = ngettext(
            "{player}’s {corporations} paid no dividend.",
            "{player}’s {corporations} paid no dividends.",
            len(own),
        )
        return text.format(player=match.players[seat], corporations=listing(own))
    return ""


def _shows(sign: int, own: int, other: int) -> bool:
    return sign * (own - other) > TELLING * max(abs(own), abs(other))


def _is_operating(one: Round) -> bool:
    return isinstance(one.events[0], events.OperatingRoundStarted)


def _gains(match: Match, one: Round, seat: int) -> Counter[str]:
    """By corporation, in an operating round."""
    gains, corporations = Counter[str](), match.steps[one.start].state.corporations
    for event in one.events:
        match event:
            case events.Payment(purpose="dividend", subject=str(name)) if event.payee == seat:
                gains[name] += event.amount
            case events.PriceMoved(corporation=name):
                gains[name] += (
                    (event.price - event.previous) * corporations[name].holdings[seat] // SHARE
                )
    return gains


def _privates(match: Match, auction: Round, seat: int) -> str:
    bought = [e for e in auction.events if isinstance(e, events.PrivateBought) and e.buyer == seat]
    if not bought:
        return _("{player} bought no private.").format(player=match.players[seat])
    return _("{player} paid {cash} for {privates}.").format(
        player=match.players[seat],
        cash=money(sum(each.price for each in bought)),
        privates=listing([each.private for each in bought]),
    )


def _portfolio(match: Match, one: Round, seat: int, gain: int) -> str:
    state: State = match.steps[one.end].state
    income = (e for e in one.beyond if isinstance(e, events.Payment) and e.payee == seat)
    cash = state.cash[seat] - sum(each.amount for each in income)
    started = [
        _("the {corporation} at {par}").format(corporation=e.corporation, par=money(e.par))
        for e in one.events
        if isinstance(e, events.CorporationStarted) and e.seat == seat
    ]
    if started:
        text = _("{player} started {corporations}, and made {gain} by the next stock round.")
    elif cash >= IDLE_CASH:
        text = _("{player} left {cash} idle, and made {gain} by the next stock round.")
    else:
        text = _("{player} had {value} in shares, and made {gain} by the next stock round.")
    return text.format(
        player=match.players[seat],
        corporations=listing(started) if started else "",
        cash=money(cash),
        value=money(share_value(state, seat)),
        gain=money(gain),
    )


def sources(match: Match) -> list[tuple[str, Sequence[int]]]:
    seats, state = range(len(match.players)), match.state
    start, dividends, trains = ([0 for _seat in seats] for _kind in range(3))
    prices = [share_value(state, seat) for seat in seats]
    privates = [private_value(state, seat) for seat in seats]
    kinds = {"starting_cash": start, "dividend": dividends, "shares": prices}
    kinds |= {"private": privates, "income": privates}
    for event in match.events_seen_by(None):
        if isinstance(event, events.Payment):
            for party, sign in (event.payee, 1), (event.payer, -1):
                if isinstance(party, int):
                    kinds.get(event.purpose, trains)[party] += sign * event.amount
    return [
        (pgettext("source", "Starting cash"), start),
        (pgettext("source", "Dividends"), dividends),
        (pgettext("source", "Gains on shares"), prices),
        (pgettext("source", "Gains on privates"), privates),
        (pgettext("source", "Own money for trains"), trains),
    ]
