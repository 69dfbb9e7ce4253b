"""The line that says who is to act and what to do."""

from spieltisch.core.language import gettext as _
from spieltisch.salamanca.actions import Plague, Swap
from spieltisch.salamanca.components import PlagueKind
from spieltisch.salamanca.state import Stage
from spieltisch.salamanca.wording.names import a_tile
from spieltisch.web.screens.salamanca.situation import Situation


def prompt(now: Situation) -> str:
    view = now.view
    if view.to_act is None:
        return _("The game is over.")
    message = _task(now) if now.stage else _waiting(view.stage)
    return message.format(player=view.players[view.to_act], tile=now.tile and a_tile(now.tile))


def _waiting(stage: Stage) -> str:
    return {
        Stage.CARD: _("{player} is choosing a card"),
        Stage.ACTION: _("{player} is choosing an action"),
        Stage.LAY: _("{player} is laying tiles"),
        Stage.FINISH: _("{player} is finishing the turn"),
        Stage.GIVE: _("{player} is swapping a card"),
    }[stage]


def _task(now: Situation) -> str:
    if now.sale:
        return _("{player}: sell this estate?")
    if now.tile:
        return _("{player}: lay {tile}")
    if now.holds_conde:
        return _("{player}: place your conde")
    if now.swaps:
        return _("{player}: choose whom to draw from")
    if now.plague:
        return {
            PlagueKind.POISON: _("{player}: place the poison"),
            PlagueKind.RAT: _("{player}: place the rat"),
            PlagueKind.LOCUST: _("{player}: place the locust"),
            PlagueKind.RUIN: _("{player}: place the ruin"),
        }[now.plague]
    if now.stage is Stage.CARD:
        return _("{player}: play a card for the turn order")
    if now.stage is Stage.GIVE:
        return _("{player}: give a card in exchange")
    if now.stage is Stage.ACTION:
        if now.view.closing:
            return _("{player}: take one of the last stacks")
        return _("{player}: take a stack, or choose another action")
    if not (now.may(Plague) or now.may(Swap)):
        return _("{player}: sell an estate, or end your turn")
    if now.view.sellable:
        return _("{player}: sell, use your card as a bonus, or end your turn")
    return _("{player}: use your card as a bonus, or end your turn")
