"""The controls for the decision at hand."""

from functools import partial
from typing import Any, NamedTuple

from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import Refusal
from spieltisch.core.values import Action
from spieltisch.salamanca import components
from spieltisch.salamanca.actions import Conde, Give, Lay, Plague, PlayCard, Swap
from spieltisch.salamanca.board import names
from spieltisch.salamanca.components import BUILDINGS, CELLS, PLAGUE_OF_CARD, SWAP_CARD, PlagueKind
from spieltisch.salamanca.events import StackTaken
from spieltisch.salamanca.rules.cards import turn_order
from spieltisch.salamanca.rules.payments import proceeds
from spieltisch.salamanca.rules.selling import leaving
from spieltisch.salamanca.rules.turns import check_moment, has_bonus
from spieltisch.salamanca.state import PlayedCard, Stage, State
from spieltisch.salamanca.view import SalamancaView
from spieltisch.web.markup.parts import Html, Part
from spieltisch.web.screens.salamanca import glossary, previews, warnings
from spieltisch.web.screens.salamanca.markup import TEMPLATES
from spieltisch.web.screens.salamanca.situation import Situation, last_round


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
        "display": _display(view, shows_held=not now.stage),
        "hand": TEMPLATES.part("parts/hand", hand=view.hand, options=options),
        "reminder": warnings.reminder(view),
        "purse": _purse(view, now.scene.gain),
    }
    if not now.stage:
        return TEMPLATES.part("wait", **around)
    name, details = _decision(now)
    details |= {"now": now, "view": view, "players": view.players, "terms": glossary.terms(options)}
    return TEMPLATES.render(name, decision=now.decision, **around, **details)


def _purse(view: SalamancaView, gain: int | None) -> Html:
    if view.money is None:
        return ""
    return TEMPLATES.part("parts/purse", seat=view.seat, money=view.money, gain=gain)


def _display(view: SalamancaView, shows_held: bool) -> Part:
    """For those who watch, a stack hovers over its space until it is laid."""
    held = view.held if shows_held else ()
    takes = (event for event in reversed(view.events) if isinstance(event, StackTaken))
    return TEMPLATES.part(
        "parts/display",
        players=view.players,
        options=view.options,
        display=view.display,
        pile_size=view.pile_size,
        held=held,
        taken=next(takes, None) if held else None,
    )


def _line_up(view: SalamancaView) -> Part:
    return TEMPLATES.part(
        "parts/line_up",
        players=view.players,
        options=view.options,
        round=None if view.closing else view.round,
        last_round=last_round(view),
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
        return "sale", _sale(now.state, components.CELL_NUMBERS[now.sale])
    if now.holds_conde or now.plague:
        return "place", {}
    if now.swaps:
        return "swap", {"swaps": [m for m in now.view.legal_actions if isinstance(m, Swap)]}
    if now.tile:
        return "lay", _laying(now, now.tile)
    if now.stage is Stage.ACTION:
        return "action", {"pieces": [_conde(now), _function(now)]}
    if now.stage is Stage.FINISH:
        return "finish", {"pieces": [_function(now)] if has_bonus(now.state) else []}
    kind = Give if now.stage is Stage.GIVE else PlayCard
    return "cards", {"play": kind, "place_of": partial(_place, now)}


def _laying(now: Situation, tile: str) -> dict[str, Any]:
    """A lesson wants each step by itself. Neither it nor one of the last sales is hurried."""
    view, is_free = now.view, not now.scene.in_lesson
    empty = next(cell for cell in CELLS if cell not in view.board)
    only_a_sale_follows = len(view.held) == 1 and view.sellable and not has_bonus(now.state)
    return {
        "is_building": tile in BUILDINGS,
        "no_claim": now.refusal(Lay(tile, empty, claim=True)),
        "counts_down": is_free and not (view.sellable and warnings.reminder(view)),
        "may_end": is_free and only_a_sale_follows,
    }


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
    why_not = _why_not(now, Conde, no_target.format(limit=components.CONDE_LIMIT))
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


def _sale(state: State, cell: int) -> dict[str, Any]:
    return {
        "payments": proceeds(state, state.seat, cell),
        "reckoning": previews.reckoning(state.board, cell),
        "gone": list(names(leaving(state.board, cell))),
    }
