"""Salamanca on the home page and on the form for a new table."""

from spieltisch.core.language import gettext as _
from spieltisch.core.language import pgettext
from spieltisch.salamanca.components import CELLS, COLUMNS, PlagueKind
from spieltisch.salamanca.drawing import board, document
from spieltisch.salamanca.drawing.svg import placed
from spieltisch.salamanca.options import PUBLISHED, SalamancaOptions
from spieltisch.web.screens.base import Introduction, Option

_PICTURE = (
    ("forest1", "lake1", "", "pasture1", "field1", "", ""),
    ("lake2", "castle", "forest1", "field3", "farm", "pasture1", "vineyard1"),
    ("", "forest1", "", "pasture1", "vineyard1", "monastery", "vineyard2"),
    ("", "", "field1", "field1", "", "vineyard1", ""),
)


def introduce() -> Introduction:
    return Introduction(
        sentence=_(
            "Lay land around your farms, castles and monasteries, and sell them before a plague"
            " strikes."
        ),
        length=_("about 60 minutes"),
        usual_seats=3,
        options=_options(),
        published=dict(PUBLISHED.as_dict().items() - SalamancaOptions().as_dict().items()),
    )


def _options() -> list[Option]:
    return [
        Option("start_tiles", _("Start tiles"), _("Five landscapes begin on the board."), "S7"),
        Option(
            "short_deck",
            _("Short deck"),
            _("Two players hold four cards each, and three players five."),
            "S10",
        ),
        Option(
            "five_first",
            _("The 5 goes first"),
            _("Whether a lower card takes away the 5's place at the front."),
            "S22",
            [
                ("always", pgettext("the 5 goes first", "always")),
                ("if_lowest", _("only as the lowest card")),
            ],
        ),
        Option(
            "income_basis",
            _("Income needs 7 from"),
            _("Whether the building's own value helps an estate to earn income."),
            "S25",
            [("land", _("the land alone")), ("estate", _("land and building"))],
        ),
        Option(
            "income_count",
            _("Income is paid"),
            _("Whether a second rich estate brings 2 more doubloons a round."),
            "S25",
            [("once", _("once a player")), ("per_estate", _("for each estate"))],
        ),
        Option(
            "two_player_cards",
            _("Cards a round with two players"),
            _("With two cards each, both take two turns from a display of four."),
            "S43",
            [(1, _("one each")), (2, _("two each"))],
        ),
        Option(
            "last_player_bonus",
            _("Last player's bonus"),
            _("The round's last turn may use its card's function as well as its action."),
            "S24",
        ),
        Option(
            "final_scoring",
            _("Unsold estates at the end"),
            _("A house rule: whether they are paid as if they were sold."),
            "S42",
            [("none", _("earn nothing")), ("full", _("are paid in full"))],
        ),
    ]


def picture() -> str:
    width, height = board.CELL * len(_PICTURE[0]) + 24, board.CELL * len(_PICTURE) + 8
    tiles = {
        CELLS[row * COLUMNS + column]: tile
        for row, line in enumerate(_PICTURE)
        for column, tile in enumerate(line)
    }
    drawn = board.landscape({cell: tile for cell, tile in tiles.items() if tile})
    for seat, cell in enumerate(("b2", "e2", "f3")):
        drawn[cell] += board.squire_on_cell(seat)
    drawn["e2"] += board.conde_on_cell(0)
    drawn["d3"] += board.plague_marker(PlagueKind.RAT)
    cells = board.laid_out({cell: drawn[cell] for cell in tiles})
    ground = f'<rect width="{width}" height="{height}" fill="{board.MEADOW}"/>'
    return document(ground + placed(cells, 12 - board.MARGIN, 4 - board.MARGIN), width, height)
