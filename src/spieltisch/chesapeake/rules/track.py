"""Laying tiles, in the normal way and with a private's power (C47 to C59)."""

from collections.abc import Iterator
from functools import cache

from spieltisch.chesapeake.actions import LayTile
from spieltisch.chesapeake.board import NEIGHBOURS, Face, face, lay_refusal, upgrades
from spieltisch.chesapeake.components import PHASES, PRIVATES, Power
from spieltisch.chesapeake.events import TileLaid
from spieltisch.chesapeake.rules import headings, privates, stations
from spieltisch.chesapeake.rules.reasons import Reason, unknown
from spieltisch.chesapeake.rules.transition import Transition
from spieltisch.chesapeake.rules.treasury import treasury_refusal
from spieltisch.chesapeake.state import BANK, State
from spieltisch.core.refusals import Refusal, refuse

POWERS = {p.id: p.power for p in PRIVATES.values() if p.power and p.power.tiles}
"""By private, the powers that lay tiles."""
PAIRS = tuple(private for private, power in POWERS.items() if power.kind == "tile_pair")


def is_intact(state: State, power: Power) -> bool:
    """A power ends with the first tile on one of its hexes, whoever lays it."""
    return state.board.tiles.keys().isdisjoint(power.hexes)


def could_lay_pair(state: State) -> bool:
    """Whether the corporation has, or could buy, a private that keeps step 1 open."""
    if not state.privates:
        return False
    name = state.turn.corporation
    for private in PAIRS:
        if state.privates.get(private) == name and is_intact(state, POWERS[private]):
            return True
    return any(private in PAIRS for private in privates.affordable(state))


def cost(state: State, action: LayTile) -> int:
    """C53, C58."""
    return 0 if action.private in PAIRS else state.board.lay_cost(action.hex)


def normal_lays(state: State) -> list[LayTile]:
    if state.turn.tile_laid:
        return []
    board, corporation, blocked = state.board, state.operating, privates.blocked_hexes(state)
    lays = board.lays(corporation.id, PHASES[state.phase].tile_colors)
    barred = {
        hex_id
        for hex_id in {new.hex for new in lays}
        if hex_id in blocked or board.lay_cost(hex_id) > corporation.treasury
    }
    return [_laying(new) for new in lays if new.hex not in barred]


@cache
def _laying(new: Face) -> LayTile:
    return LayTile(new.hex, new.tile or "", new.rotation)


def power_lays(state: State) -> Iterator[LayTile]:
    name = state.turn.corporation
    for private, power in POWERS.items():
        if state.privates.get(private) != name:
            continue
        if state.turn.power == private or (not state.turn.power and is_intact(state, power)):
            for hex_id in power.hexes:
                for new in upgrades(state.board.faces[hex_id]):
                    action = LayTile(hex_id, new.tile or "", new.rotation, private)
                    if not _power_refusal(state, action, private):
                        yield action


def refusal(state: State, action: LayTile) -> Refusal | None:
    """In step 1."""
    if action.private is not None:
        return ownership_refusal(state, action.private) or _power_refusal(
            state, action, action.private
        )
    if state.turn.tile_laid:
        return refuse("C47", Reason.TILE_ALREADY_LAID)
    if private := privates.blocked_hexes(state).get(action.hex):
        return refuse("C55", Reason.HEX_BLOCKED, hex=action.hex, private=private)
    refused = _fit_refusal(state, action, state.turn.corporation)
    return refused or treasury_refusal(state.operating, cost(state, action), "C53")


def _fit_refusal(state: State, action: LayTile, reached_by: str | None) -> Refusal | None:
    colors = PHASES[state.phase].tile_colors
    return lay_refusal(state.board, reached_by, action.hex, action.tile, action.rotation, colors)


def ownership_refusal(state: State, private: str) -> Refusal | None:
    if private not in PRIVATES:
        return unknown("C57", Reason.UNKNOWN_PRIVATE, private)
    if private not in POWERS:
        return refuse("C57", Reason.NO_POWER, private=private)
    name = state.turn.corporation
    if state.privates.get(private) != name:
        return refuse("C57", Reason.POWER_NOT_OWNED, corporation=name, private=private)
    return None


def _power_refusal(state: State, action: LayTile, private: str) -> Refusal | None:
    power, rule = POWERS[private], "C58" if private in PAIRS else "C59"
    if state.turn.power != private and not is_intact(state, power):
        return refuse("C57", Reason.POWER_GONE, private=private)
    empty = [hex_id for hex_id in power.hexes if hex_id not in state.board.tiles]
    if action.hex not in empty:
        return refuse(rule, Reason.POWER_HEXES, private=private, hexes=empty)
    if action.tile not in power.tiles:
        return refuse(rule, Reason.POWER_TILES, private=private, tiles=list(power.tiles))
    if private not in PAIRS and state.turn.tile_laid:
        return refuse(rule, Reason.TILE_ALREADY_LAID)
    if refused := _fit_refusal(state, action, None):
        return refused
    if private in PAIRS:
        edges = face(action.hex, action.tile, action.rotation).edges
        if not any(NEIGHBOURS[action.hex][edge] in power.hexes for edge in edges):
            return refuse(rule, Reason.TILES_MUST_JOIN, private=private)
    return treasury_refusal(state.operating, cost(state, action), rule)


def lay(t: Transition, action: LayTile) -> None:
    state, private = t.state, action.private
    name, board, price = state.turn.corporation, state.board, cost(state, action)
    new = face(action.hex, action.tile, action.rotation)
    upgrade = board.faces[action.hex].color != "white"
    towards = None if new.stops or private else headings.towards(board, name, new)
    t.emit(TileLaid(name, new.hex, action.tile, new.rotation, price, upgrade, towards, private))
    t.pay(name, BANK, price, "terrain", action.hex)
    t.update(board=board.lay(new))
    if private in PAIRS:
        t.update_turn(power=None if state.turn.power else private)
    else:
        has_marker = stations.next_cost(state) is not None
        t.update_turn(tile_laid=True, power=private if has_marker else None)
