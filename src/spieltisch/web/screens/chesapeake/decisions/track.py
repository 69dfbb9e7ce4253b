"""Choosing a hex, a tile and its rotation. The draft has `power`, `hex`, `tile` and `rotation`."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from typing import Any
from urllib.parse import urlencode

from spieltisch.chesapeake import rules
from spieltisch.chesapeake.actions import LayTile, Pass
from spieltisch.chesapeake.board import NEIGHBOURS, Face, face, upgrades
from spieltisch.chesapeake.components import PRIVATES, Private
from spieltisch.chesapeake.rules import privates, track
from spieltisch.chesapeake.state import State
from spieltisch.chesapeake.wording.names import hex_name, tile_name
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import Refusal
from spieltisch.web.screens.chesapeake.previews import cost_note, revenue_note
from spieltisch.web.screens.chesapeake.situation import (
    Decision,
    MapMarks,
    Objection,
    Situation,
    Target,
)


def decide(now: Situation) -> Decision:
    watching = _("{corporation} ({player}) is laying track")
    if not now.deciding:
        return Decision(now.prompt(watching, watching), "turn")
    state, lays = now.state, now.legal(LayTile)
    power = state.turn.power or now.drafted("power")
    if not any(lay.private == power for lay in lays):
        power = ""
    by_hex = defaultdict[str, list[LayTile]](list)
    for lay in reversed(lays):  # so that the straightest track is offered first
        if (lay.private or "") == power:
            by_hex[lay.hex].append(lay)
    prompt = now.prompt(_asking(state, power, bool(lays)), watching, private=power)

    here = by_hex.get(now.drafted("hex")) or (next(iter(by_hex.values())) if power else [])
    held = _held(now, here) if here else None
    context: dict[str, Any] = {
        "can_build": bool(by_hex),
        "powers": [] if power else list(_powers(now)),
        "back": (held or power) and not state.turn.power,
    }
    if not held:
        context["leave"] = now.choice(
            Pass(), _("Done") if state.turn.tile_laid else _("Lay no tile")
        )
    targets = {
        hex_id: Target(urlencode({"power": power, "hex": hex_id}), _("Build here"))
        for hex_id in by_hex
    }
    preview = None
    if held:
        preview = state.board.lay(_face(held))
        context |= _holding(state, held, here)
        notes = cost_note(track.cost(state, held)), revenue_note(state, preview)
        context["confirm"] = now.choice(held, _("Lay tile {tile}").format(tile=held.tile), *notes)
        targets[held.hex] = Target(context["turned"], _("Turn the tile"), chosen=True)
    focus = [held.hex, *filter(None, NEIGHBOURS[held.hex])] if held else [*targets]
    marks = MapMarks(preview, (), targets, _reasons(state, power), power, focus)
    return Decision(prompt, "track", context, marks)


def _asking(state: State, power: str, can_build: bool) -> str:
    if state.turn.power:
        return _("{corporation} ({player}): lay the second tile of the {private}")
    if power:
        return _("{corporation} ({player}): build with the {private}")
    if state.turn.tile_laid and can_build:
        return _("{corporation} ({player}): build on with a private, or press Done")
    if state.turn.tile_laid:
        return _("{corporation} ({player}): press Done, or first buy a private to build with")
    if not can_build:
        return _("{corporation} ({player}): there is nowhere to build, so pass")
    return _("{corporation} ({player}): lay a tile, or pass")


def _face(lay: LayTile) -> Face:
    return face(lay.hex, lay.tile, lay.rotation)


def _draft(lay: LayTile) -> str:
    chosen = {"hex": lay.hex, "tile": lay.tile, "rotation": lay.rotation}
    return urlencode({"power": lay.private or "", **chosen})


def _held(now: Situation, here: Sequence[LayTile]) -> LayTile:
    wanted = now.drafted("tile"), now.drafted("rotation")
    return next((lay for lay in here if (lay.tile, str(lay.rotation)) == wanted), here[0])


def _holding(state: State, held: LayTile, here: Sequence[LayTile]) -> dict[str, Any]:
    rotations = [lay for lay in here if lay.tile == held.tile]
    return {
        "privates": [],
        "board": state.board,
        "held": held,
        "place": hex_name(held.hex),
        "named": tile_name(held.tile, held.rotation),
        "tiles": _tiles(state, held, here),
        "face_of": _face,
        "draft_of": _draft,
        "rotations": rotations,
        "turned": _draft(rotations[(rotations.index(held) + 1) % len(rotations)]),
        "fixed": len(rotations) == 1 and Objection(_("This tile fits only one way here."), "C52"),
    }


def _tiles(
    state: State, held: LayTile, here: Sequence[LayTile]
) -> Iterator[tuple[LayTile, Refusal | None]]:
    """The tiles that fit the hex, with a refusal on those that cannot be laid now."""
    shown = {lay.tile: lay for lay in reversed(here)} | {held.tile: held}
    fitting = {new.tile or "": new for new in reversed(upgrades(state.board.faces[held.hex]))}
    for tile in sorted(fitting, key=lambda tile: tile not in shown):
        lay = shown.get(tile) or LayTile(held.hex, tile, fitting[tile].rotation, held.private)
        yield lay, None if tile in shown else rules.refusal(state, lay)


def _powers(now: Situation) -> Iterator[tuple[Private, Refusal | None]]:
    state, usable = now.state, {lay.private for lay in now.legal(LayTile)}
    for private in privates.owned_by(state, state.turn.corporation):
        if (power := track.POWERS.get(private)) and track.is_intact(state, power):
            sample = LayTile(power.hexes[0], power.tiles[0], 0, private)
            yield PRIVATES[private], None if private in usable else rules.refusal(state, sample)


def _reasons(state: State, power: str) -> Callable[[str], Refusal | Objection | None]:
    """Why a hex takes no tile. All that is the same for every hex is worked out first."""
    board, corporation = state.board, state.turn.corporation
    reach, blocked = set(board.reach(corporation).hexes), privates.blocked_hexes(state)
    nothing_fits = Objection(_("No tile can go on this hex."), "C47")
    message = _("No track of the {corporation} leads here.")
    out_of_reach = Objection(message.format(corporation=corporation), "C52")
    needs_reach = not (power or state.turn.tile_laid)

    def why_not(hex_id: str) -> Refusal | Objection | None:
        if not (fitting := upgrades(board.faces[hex_id])):
            return nothing_fits
        new = fitting[0]
        if hex_id in reach:  # the reason for the most promising tile
            new = next((new for new in fitting if board.connects(corporation, new)), new)
        elif needs_reach and hex_id not in blocked:
            return out_of_reach
        return rules.refusal(state, LayTile(hex_id, new.tile or "", new.rotation, power or None))

    return why_not
