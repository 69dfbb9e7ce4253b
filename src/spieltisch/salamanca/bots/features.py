"""What a seat can still expect to earn, as named terms. `weights.json` has a weight for each.

A *fact* is one of these functions with its arguments. They are all small numbers, so the same
facts recur all through a search and each is weighed once.
"""

from collections.abc import Callable
from typing import NamedTuple

Terms = dict[str, float]
Fact = tuple[Callable[..., Terms], *tuple[object, ...]]


class Time(NamedTuple):
    """What is left of the game for one seat."""

    turns: int
    """Those that it is sure of."""
    incomes: int
    spare_stacks: int
    """Those that will be left for a closing round, once the pile is empty."""
    final_scoring: bool

    @property
    def future(self) -> float:
        """From 0 at the end to nearly 1 when the end is far off."""
        return self.turns / (self.turns + 4)


def sale(time: Time, rank: int, building: int, land: int, threat: int, waiting: bool) -> Terms:
    """An estate's price. `rank` counts the owner's better ones, which will be sold first."""
    value, slack = building + land, time.turns - rank
    if time.final_scoring and slack < 2:
        return {"final value": value, "final threat": threat}
    if slack < 0:
        return {}
    if slack == 0:
        return {
            "closing sale": value * min(time.spare_stacks, 2),
            "unsold": value * bool(time.turns),
        }
    return {
        "building": building,
        "land": land,
        "early building": building * time.future,
        "early land": land * time.future,
        "much land": max(land - 7, 0) * time.future,
        "last chance": value * (slack == 1),
        "last but one": value * (slack == 2),
        "threat": threat,
        "late threat": threat * (slack == 1 and waiting),
    }


def prospects(
    time: Time,
    supply: tuple[int, int],
    land: int,
    suppressed: int,
    fertile: int,
    contested: int,
    contacts: int,
    rivals: int,
    twins: int,
    room: int,
    access: int,
    bridge: int,
    ruined: bool,
    invites_conde: bool,
    has_conde: bool,
) -> Terms:
    """How an estate may grow or shrink. `supply` is its colour's land and buildings to come."""
    future, landscapes, buildings = time.future, supply[0] / 10, supply[1] / 5
    growth = landscapes * future * (0, 0.6, 0.85, 0.95, 1)[room]
    resale = (land + suppressed - fertile) * buildings * future
    return {
        "estate": future,
        "suppressed": suppressed * future,
        "long suppressed": suppressed * future**3,
        "fertile": fertile * future,
        "fertile in the open": fertile * min(buildings, 1) * future * (access > 0),
        "ruined": ruined * future,
        "bridge": bridge * min(landscapes, 1) * future,
        "contested": contested,
        "fertile with twin": fertile * bool(twins),
        "one contact": land * future * (contacts == 1),
        "three contacts": land * future * (contacts >= 3),
        "shelter of rivals": land * future * bool(rivals),
        "growth": growth,
        "slow growth": growth * future,
        "growth of much land": growth * min(land, 7) / 7,
        "growth with rivals": growth * rivals,
        "growth with twins": growth * twins,
        "growth with conde": growth * has_conde,
        "resale": resale,
        "resale walled in": resale * (access == 0),
        "resale nearly walled in": resale * (access in (1, 2)),
        "invites conde": invites_conde * future,
        "invites conde to land": invites_conde * future * (land + suppressed + 3 * growth),
        "has conde": has_conde * future,
    }


def income(
    time: Time, supply: int, surplus: int, healthy_surplus: int, room: bool, threat: bool, kind: str
) -> Terms:
    """`surplus` is how far an estate is above the threshold. `kind` says whose income it is."""
    later = (time.incomes - 1) / 5
    if surplus >= 0:
        return {
            f"{kind} now": not threat,
            f"{kind} now under threat": threat,
            f"{kind} soon": min(time.incomes - 1, 2),
            f"{kind} later": later,
            f"{kind} with a margin": later * min(surplus, 4) / 4,
        }
    within_reach = room and supply >= -surplus
    return {
        f"{kind} within reach": later * within_reach / -surplus,
        f"{kind} in time": later * within_reach * max(7 + surplus, 0) / 7 * min(supply, 12) / 12,
        f"{kind} but for plagues": later * (healthy_surplus >= 0),
    }


def conde(
    time: Time, supply: int, land: int, suppressed: int, room: bool, will_sell: bool
) -> Terms:
    if not will_sell:
        return {"stranded conde": land * bool(time.turns or time.spare_stacks)}
    return {
        "conde": time.future,
        "conde land": land,
        "early conde land": land * time.future,
        "conde suppressed": suppressed * time.future,
        "conde growth": room * time.future * supply / 10,
    }


def squires(time: Time, free: int, buildings: int, sites: int, leads: bool) -> Terms:
    """`sites` is the mean worth of the buildings to come, on the best sites of today."""
    chances = min(buildings, 8) / 8 * (time.turns > 1)
    return {
        "first free squire": (free >= 1) * chances,
        "second free squire": (free >= 2) * chances,
        "third free squire": (free >= 3) * chances,
        "free squires for sites": free * chances * sites / 8,
        "spare turns": min(max(time.turns - (3 - free), 0), 3) * min(buildings, 4) / 4,
        "leads": leads * time.future,
        "leads the closing round": leads * bool(time.spare_stacks),
    }


def turn(time: Time, building: int, land: int, conde_target: int, plague: bool) -> Terms:
    """A turn still to come in this round, with the stack that is likely to be left for it."""
    return {
        "turn": 1,
        "early turn": time.future,
        "turn with a plague": plague * time.future,
        "turn for a building": building,
        "early turn for a building": building * time.future,
        "turn for any building": bool(building),
        "turn for land": land,
        "early turn for land": land * time.future,
        "turn for the conde": max(conde_target - building - land, 0) * time.future,
    }


def card(time: Time, value: int) -> Terms:
    """A card in hand."""
    return {f"card {value}": time.future}
