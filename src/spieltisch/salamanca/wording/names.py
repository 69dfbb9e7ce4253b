"""What the pieces are called."""

from collections import Counter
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
# As the object of a verb, which some languages inflect.
_ONE = {
    "farm": gettext_noop("a farm"),
    "castle": gettext_noop("a castle"),
    "monastery": gettext_noop("a monastery"),
    "field": gettext_noop("a field"),
    "pasture": gettext_noop("a pasture"),
    "lake": gettext_noop("a lake"),
    "forest": gettext_noop("a forest"),
    "vineyard": gettext_noop("a vineyard"),
}
_ONE_FERTILE = {
    "field": gettext_noop("a fertile field ({value})"),
    "pasture": gettext_noop("a fertile pasture ({value})"),
    "lake": gettext_noop("a fertile lake ({value})"),
    "forest": gettext_noop("a fertile forest ({value})"),
    "vineyard": gettext_noop("a fertile vineyard ({value})"),
}
_THE = {
    "farm": gettext_noop("the farm"),
    "castle": gettext_noop("the castle"),
    "monastery": gettext_noop("the monastery"),
    "field": gettext_noop("the field"),
    "pasture": gettext_noop("the pasture"),
    "lake": gettext_noop("the lake"),
    "forest": gettext_noop("the forest"),
    "vineyard": gettext_noop("the vineyard"),
}
_THE_FERTILE = {
    "field": gettext_noop("the fertile field ({value})"),
    "pasture": gettext_noop("the fertile pasture ({value})"),
    "lake": gettext_noop("the fertile lake ({value})"),
    "forest": gettext_noop("the fertile forest ({value})"),
    "vineyard": gettext_noop("the fertile vineyard ({value})"),
}
# There is only one of each fertile tile.
_SEVERAL = {
    "farm": gettext_noop("{count} farms"),
    "castle": gettext_noop("{count} castles"),
    "monastery": gettext_noop("{count} monasteries"),
    "field": gettext_noop("{count} fields"),
    "pasture": gettext_noop("{count} pastures"),
    "lake": gettext_noop("{count} lakes"),
    "forest": gettext_noop("{count} forests"),
    "vineyard": gettext_noop("{count} vineyards"),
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


def tile_name(name: str) -> str:
    return _named(name, _KINDS, _FERTILE)


def a_tile(name: str) -> str:
    """As the object of a verb."""
    return _named(name, _ONE, _ONE_FERTILE)


def the_building(name: str) -> str:
    """As the object of a verb."""
    return _(_THE[name])


def the_tiles(stack: Iterable[str]) -> str:
    """As the object of a verb."""
    return listing(
        [
            _(_SEVERAL[TILES[name].kind]).format(count=count)
            if count > 1
            else _named(name, _THE, _THE_FERTILE)
            for name, count in Counter(stack).items()
        ]
    )


def _named(name: str, normal: dict[str, str], fertile: dict[str, str]) -> str:
    tile = TILES.get(name)
    if tile is None:  # an action that nobody has checked yet
        return name
    return _((fertile if tile.is_fertile else normal)[tile.kind]).format(value=tile.value)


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
