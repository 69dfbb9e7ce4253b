"""The screen's templates, and what they can call. Pictures come from the page's `<defs>`."""

from functools import cache, lru_cache

from markupsafe import Markup

from spieltisch.core.language import ngettext
from spieltisch.core.view import phrase_in
from spieltisch.salamanca.actions import Done, Sell, Take
from spieltisch.salamanca.components import FULL_DECK, SPACES
from spieltisch.salamanca.drawing import cards, pieces
from spieltisch.salamanca.drawing.svg import CREAM, placed, text, use
from spieltisch.salamanca.wording import names
from spieltisch.web.markup.attributes import term
from spieltisch.web.markup.jinja import Templates
from spieltisch.web.screens.salamanca import glossary, previews

_kept = lru_cache(1024)

_HAND_SIZES = range(1, len(FULL_DECK) // 2 + 1)
_SHADOW = '<rect x="-2" y="5" width="98" height="97" rx="13" opacity=".35"/>'
_GAP = (
    '<rect x="6" y="6" width="88" height="88" rx="11" fill="none" stroke="#f3e3bd"'
    ' stroke-width="4" stroke-dasharray="11 9" opacity=".4"/>'
)


def _svg(kind: str, content: str, spot: str = "", box: str = "0 0 100 100") -> Markup:
    """A `spot` names it for `motion.js`, as a place that things travel from or to."""
    named = f' data-spot="{spot}"' if spot else ""
    return Markup(
        f'<svg class="sal-{kind}" viewBox="{box}" aria-hidden="true"{named}>{content}</svg>'
    )


@cache
def artwork() -> Markup:
    hands = "".join(f'<g id="sal-hand-{size}">{_backs(size)}</g>' for size in _HAND_SIZES)
    return _svg("artwork", f"{pieces.definitions()}<defs>{hands}</defs>")


def _backs(size: int) -> str:
    step, back = min(14, 70 / size), placed(cards.back(), 33, -16, 0.34)
    angles = (step * (card - (size - 1) / 2) for card in range(size))
    return "".join(f'<g transform="rotate({angle:.0f} 50 70)">{back}</g>' for angle in angles)


@cache
def picture(name: str) -> Markup:
    return _svg("icon", use(name))


@cache
def tile(name: str, spot: str = "") -> Markup:
    return _svg("tile", pieces.tile(name), spot)


@_kept
def squire(players: tuple[str, ...], seat: int) -> Markup:
    return _svg("icon", pieces.squire(seat, pieces.initials(players)[seat]))


@_kept
def conde(players: tuple[str, ...], seat: int) -> Markup:
    return _svg("icon", pieces.conde(seat, pieces.initials(players)[seat]))


@_kept
def screen(players: tuple[str, ...], seat: int, hand_size: int = 0, spot: str = "seat") -> Markup:
    """With the backs of so many cards looking over it."""
    backs = use(f"hand-{hand_size}") if hand_size else ""
    drawn = backs + pieces.screen(seat, pieces.initials(players)[seat])
    return _svg("screen", drawn, f"{spot}-{seat}", "-8 -20 116 116" if backs else "0 0 100 100")


def card(value: int, named: bool = False, spot: str = "") -> Markup:
    return _card(value, sentence(names.function_name(value)) if named else "", spot)


@cache
def _card(value: int, name: str, spot: str) -> Markup:
    return _svg("card", cards.card(value, name), spot, f"0 0 {cards.WIDTH} {cards.HEIGHT}")


@_kept
def stack(space: str, tiles: tuple[str, ...], taker: str = "") -> Markup:
    """Every tile shows. With a `taker`, which is a pawn, the stack has been lifted."""
    step, drawn = max(46, 80 - 6 * len(tiles)), ""
    for layer, name in enumerate(tiles):
        below_top = len(tiles) - 1 - layer
        spot = f"held-{name}" if taker else f"layer-{below_top}-{space}"
        lean = -6 if taker else (0, -4, 3)[below_top % 3]
        lying = f"translate({step * layer} {min(6, 3 * below_top)}) rotate({lean} 50 50)"
        face = f'<g data-spot="{spot}">{pieces.tile(name)}</g>'
        drawn += f'<g transform="{lying}">{_SHADOW}{face}</g>'
    width = 100 + step * max(0, len(tiles) - 1)
    letter = f'<circle cx="8" cy="92" r="17" fill="#3d2a19"/>{text(space, 8, 92, 26, CREAM)}'
    drawn = (drawn or _GAP) + letter + (taker and placed(taker, width - 46, 54, 0.55))
    return _svg("stack", drawn, f"stack-{space}", f"-9 -4 {width + 18} 114")


def pile(size: int) -> Markup:
    """Face down, and lower as it is used up."""
    layers = min(4, (size + 9) // 10)
    backs = "".join(placed(use("back"), 8, 16 - 5 * layer, 0.84) for layer in range(layers))
    drawn = _svg("tile", backs + text(size, 50, 61 - 5 * layers, 38, CREAM), "pile")
    words = ngettext("%(tiles)s tile in the pile", "%(tiles)s tiles in the pile", size)
    span = Markup('<span class="sal-pile" role="img" aria-label="{0}" data-tip="{0}">{1}</span>')
    return span.format(words % {"tiles": size}, drawn)


def sentence(words: str) -> str:
    return words[:1].upper() + words[1:]


TEMPLATES = Templates(
    "spieltisch.web.screens.salamanca",
    Done=Done,
    Sell=Sell,
    Take=Take,
    card=card,
    conde=conde,
    doubloons=names.doubloons,
    estate_name=previews.estate_name,
    explained=lambda word: term(*word),
    function=glossary.function,
    function_name=names.function_name,
    land_counts=glossary.land_counts,
    pawn=lambda players, seat: pieces.squire(seat, pieces.initials(players)[seat]),
    phrase_in=phrase_in,
    picture=picture,
    pile=pile,
    preview=previews.preview,
    rule_of=glossary.rule_of,
    screen=screen,
    sentence=sentence,
    spaces=lambda display: zip(SPACES, display, strict=False),
    squire=squire,
    stack=stack,
    terms_of=glossary.terms,
    tile=tile,
    tile_name=names.tile_name,
    tile_names=names.tile_names,
)
