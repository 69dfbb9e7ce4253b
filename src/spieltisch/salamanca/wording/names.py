"""What the pieces are called. Each name can stand alone or in a list, in any language."""

from collections.abc import Iterable

from spieltisch.core.language import gettext as _
from spieltisch.core.language import gettext_noop, listing, ngettext, number, pgettext
from spieltisch.salamanca.components import FIRST_CARD, PLAGUE_OF_CARD, SWAP_CARD, TILES, PlagueKind

_KINDS = {
    "farm": gettext_noop("farm"),
    "castle": gettext_noop("castle"),
    "monastery": gettext_noop("monastery"),
    "field": gettext_noop("field"),
    "pasture": gettext_noop("pasture"),
    "lake": gettext_noop("lake"),
    "forest": gettext_noop("forest"),
    "vineyard": gettext_noop("vineyard"),
}
_FERTILE = {
    "field": gettext_noop("fertile field ({value})"),
    "pasture": gettext_noop("fertile pasture ({value})"),
    "lake": gettext_noop("fertile lake ({value})"),
    "forest": gettext_noop("fertile forest ({value})"),
    "vineyard": gettext_noop("fertile vineyard ({value})"),
}
_PLAGUES = {
    PlagueKind.POISON: gettext_noop("poison"),
    PlagueKind.RAT: gettext_noop("rat"),
    PlagueKind.LOCUST: gettext_noop("locust"),
    PlagueKind.RUIN: gettext_noop("ruin"),
}


def kind_name(kind: str) -> str:
    return _(_KINDS[kind])


def tile_name(name: str) -> str:
    tile = TILES.get(name)
    if tile is None:  # an action that nobody has checked yet
        return name
    if tile.is_fertile:
        return _(_FERTILE[tile.kind]).format(value=tile.value)
    return kind_name(tile.kind)


def tile_names(tiles: Iterable[str]) -> str:
    return listing([tile_name(tile) for tile in tiles])


def plague_name(plague: PlagueKind) -> str:
    return _(_PLAGUES[plague])


def function_name(card: int) -> str:
    """What a card does besides ranking, or nothing."""
    if card in PLAGUE_OF_CARD:
        return plague_name(PLAGUE_OF_CARD[card])
    if card == FIRST_CARD:
        return pgettext("card function", "first")
    return pgettext("card function", "swap") if card == SWAP_CARD else ""


def doubloons(amount: int) -> str:
    return ngettext("{count} doubloon", "{count} doubloons", amount).format(count=number(amount))
