"""A position as a trace line, which can be compared with the engine of 18xx.games."""

from collections.abc import Sequence
from typing import Any

from spieltisch.chesapeake.rules import ending, privates
from spieltisch.chesapeake.state import Corporation, OperatingRound, State


def active(state: State) -> int | str | None:
    """The seat or the corporation that is to act. An open offer does not change it."""
    if state.discarding:
        return state.discarding[0]
    if isinstance(state.round, OperatingRound):
        return state.round.turn.corporation
    return state.to_act


def snapshot(state: State, players: Sequence[str]) -> dict[str, Any]:
    corporations, acting = sorted(state.corporations.items()), active(state)
    line: dict[str, Any] = {
        "round": state.round.__struct_config__.tag,
        "phase": state.phase,
        "active": players[acting] if isinstance(acting, int) else acting,
        "bank": state.bank,
        "next_train": state.new_trains[0],
        "players": {
            player: {
                "cash": state.cash[seat],
                "shares": {name: c.holdings[seat] for name, c in corporations if c.holdings[seat]},
                "privates": sorted(privates.owned_by(state, seat)),
            }
            for seat, player in enumerate(players)
        },
        "corporations": {name: _charter(state, c, players) for name, c in corporations if c.par},
        "tiles": {hex_id: list(tile) for hex_id, tile in sorted(state.board.tiles.items())},
    }
    if state.to_act is None:
        line["result"] = dict(zip(players, ending.worth(state), strict=True))
    return line


def _charter(state: State, corporation: Corporation, players: Sequence[str]) -> dict[str, Any]:
    return {
        "cash": corporation.treasury,
        "par": corporation.par,
        "price": corporation.price,
        "cell": list(corporation.cell or ()),
        "president": players[corporation.seat],
        "ipo": corporation.ipo,
        "pool": corporation.pool,
        "trains": list(corporation.trains),
        "stations": sorted(hex_id for hex_id, _ in state.board.stations_of(corporation.id)),
        "privates": sorted(privates.owned_by(state, corporation.id)),
    }
