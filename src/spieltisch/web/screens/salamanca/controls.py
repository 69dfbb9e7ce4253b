"""The controls for the decision at hand."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, ngettext
from spieltisch.core.refusals import Refusal
from spieltisch.core.values import Action
from spieltisch.salamanca.actions import Conde, Done, Give, Lay, Plague, PlayCard, Sell, Swap, Take
from spieltisch.salamanca.board import names
from spieltisch.salamanca.components import (
    BUILDINGS,
    CELL_NUMBERS,
    CELLS,
    CONDE_LIMIT,
    PLAGUE_OF_CARD,
    SPACES,
    SWAP_CARD,
    PlagueKind,
)
from spieltisch.salamanca.rules.cards import turn_order
from spieltisch.salamanca.rules.payments import proceeds
from spieltisch.salamanca.rules.selling import leaving
from spieltisch.salamanca.rules.turns import check_moment, has_bonus
from spieltisch.salamanca.state import PlayedCard, Stage
from spieltisch.salamanca.view import SalamancaView
from spieltisch.web.markup.parts import Html, Part
from spieltisch.web.screens.salamanca import ending, glossary, previews, warnings
from spieltisch.web.screens.salamanca.markup import TEMPLATES
from spieltisch.web.screens.salamanca.situation import Situation


class Piece(NamedTuple):
    """A button that picks up the conde or the card's function; `key` goes into the draft."""

    key: str
    label: str
    picture: str
    tip: str
    rule: str
    why_not: Refusal | str | None


def draw_controls(now: Situation) -> Html:
    view, options = now.view, now.view.options
    around = {
        "line_up": _line_up(view),
        "display": TEMPLATES.part("parts/display", display=view.display, options=options),
        "hand": TEMPLATES.part("parts/hand", hand=view.hand, options=options),
        "reminder": warnings.reminder(view),
        "money": view.money,
        "gain": now.scene.gain,
    }
    if not now.stage:
        return TEMPLATES.part("wait", decision=None, held=view.held, **around)
    name, details = _decision(now)
    details |= {"now": now, "view": view, "players": view.players, "terms": glossary.terms(options)}
    return TEMPLATES.render(name, decision=now.decision, **around, **details)


def _line_up(view: SalamancaView) -> Part:
    return TEMPLATES.part(
        "parts/line_up",
        players=view.players,
        options=view.options,
        round=ending.round_name(view),
        is_set=bool(view.order),
        turn=view.turn,
        line_up=view.order or turn_order(view.played, view.options),
        yet_to_play=[
            (view.leader + place) % len(view.players)
            for place in range(len(view.played), len(view.display))
        ],
    )


def _decision(now: Situation) -> tuple[str, dict[str, Any]]:
    if now.sale:
        return "sale", _sale(now, now.sale)
    if now.holds_conde or now.plague:
        return "place", {"effects": _effects(now), "help": _help(now)}
    if now.swaps:
        swaps = [move for move in now.view.legal_actions if isinstance(move, Swap)]
        return "swap", {"swaps": swaps, "help": _help(now)}
    match now.stage:
        case Stage.CARD | Stage.GIVE:
            return "cards", {"cards": _cards(now)}
        case Stage.ACTION:
            takes = zip(map(Take, SPACES), now.view.display, strict=False)
            stacks = [(take, tiles, now.refusal(take)) for take, tiles in takes]
            return "action", {"stacks": stacks, "pieces": [_conde(now), _function(now)]}
        case Stage.LAY:
            return "lay", _laying(now) | {"sales": _sales(now), "effects": _effects(now)}
    bonuses = [_function(now)] if has_bonus(now.state) else []
    return "finish", {"sales": _sales(now), "pieces": bonuses, "done": Done()}


def _cards(now: Situation) -> list[dict[str, Any]]:
    view, cards = now.view, []
    for index, value in enumerate(view.hand or ()):
        move = Give(value) if now.stage is Stage.GIVE else PlayCard(value)
        why_not = now.refusal(move)
        cards.append(
            {
                "key": f"{value}-again" if value in (view.hand or ())[:index] else value,
                "value": value,
                "move": move,
                "why_not": why_not,
                "place": not why_not and view.played and not view.order and _place(now, value),
            }
        )
    return cards


def _place(now: Situation, value: int) -> str:
    """Where the card would stand among those played so far."""
    card = PlayedCard(now.state.seat, value)
    order = turn_order([*now.view.played, card], now.view.options)
    return [_("1st"), _("2nd"), _("3rd"), _("4th"), _("5th")][order.index(card)]


def _conde(now: Situation) -> Piece:
    is_out = now.state.condes[now.state.seat] is not None
    label = _("Move your conde") if is_out else _("Place your conde")
    term = glossary.terms(now.view.options)["conde"]
    no_target = _("No rival owns an estate worth {limit} or less that is free of condes.")
    why_not = _why_not(now, Conde, no_target.format(limit=CONDE_LIMIT))
    return Piece("conde", label, "conde", term.explanation, term.rule, why_not)


def _function(now: Situation) -> Piece:
    card = now.state.card
    tip, rule = glossary.function(card, now.view.options), glossary.rule_of(card)
    if card == SWAP_CARD:
        return Piece("swap", _("Swap a card"), "swap", tip, rule, check_moment(now.state, Swap))
    if card not in PLAGUE_OF_CARD:
        return Piece("plague", _("Use your card"), "", tip, rule, now.refusal(Plague(CELLS[0])))
    plague = PLAGUE_OF_CARD[card]
    label = {
        PlagueKind.POISON: _("Place the poison"),
        PlagueKind.RAT: _("Place the rat"),
        PlagueKind.LOCUST: _("Place the locust"),
        PlagueKind.RUIN: _("Place the ruin"),
    }[plague]
    no_target = _("No tile on the board can take this plague.") + f" {tip}"
    return Piece("plague", label, plague, tip, rule, _why_not(now, Plague, no_target))


def _why_not(now: Situation, kind: type[Action], no_target: str) -> Refusal | str | None:
    return None if now.may(kind) else check_moment(now.state, kind) or no_target


def _help(now: Situation) -> str:
    if now.holds_conde:
        return glossary.terms(now.view.options)["conde"].explanation
    return glossary.function(now.state.card, now.view.options)


def _laying(now: Situation) -> dict[str, Any]:
    held = now.view.held
    assert now.tile is not None
    empty = next(cell for cell in CELLS if cell not in now.view.board)
    return {
        "held": [
            {"tile": tile, "count": held.count(tile), "draft": now.draft(tile=tile, claim="")}
            for tile in dict.fromkeys(held)
        ],
        "is_building": now.tile in BUILDINGS,
        "claim_draft": now.draft(claim="no" if now.claim else ""),
        "no_claim": now.refusal(Lay(now.tile, empty, claim=True)),
    }


def _effects(now: Situation) -> Sequence[str]:
    if now.pending is None:
        return []
    return previews.preview(now, now.pending).notes or [_("No estate would change.")]


def _sales(now: Situation) -> list[dict[str, Any]]:
    return [
        {"estate": estate, "why_not": now.refusal(Sell(estate.cell))}
        for estate in now.view.estates
        if estate.owner == now.state.seat
    ]


def _sale(now: Situation, cell: str) -> dict[str, Any]:
    state, number = now.state, CELL_NUMBERS[cell]
    gone = list(names(leaving(state.board, number)))
    leaves = ngettext(
        "The tile on {cells} leaves the board, and your squire comes back.",
        "The tiles on {cells} leave the board, and your squire comes back.",
        len(gone),
    )
    return {
        "payments": proceeds(state, state.seat, number),
        "reckoning": previews.reckoning(state.board, number),
        "effects": [leaves.format(cells=listing(gone)), *previews.preview(now, Sell(cell)).notes],
    }
