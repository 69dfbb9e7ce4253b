"""The game on the home page and in the form for a new table."""

from spieltisch.chesapeake.board import Board
from spieltisch.chesapeake.drawing import draw_map
from spieltisch.chesapeake.routing import best_run
from spieltisch.core.language import gettext as _
from spieltisch.web.screens.base import Introduction, Option, Preset

_SHOWN = Board(
    tiles={
        "E3": ("57", 1),
        "F2": ("15", 5),
        "F4": ("9", 0),
        "F6": ("9", 0),
        "F8": ("X6", 0),
        "G3": ("4", 2),
        "G7": ("9", 1),
        "H4": ("14", 2),
        "H6": ("X7", 3),
        "I5": ("4", 1),
        "J2": ("15", 4),
        "J4": ("X7", 1),
        "J6": ("57", 0),
        "K3": ("55", 1),
        "E7": ("9", 2),
        "D6": ("8", 3),
        "D4": ("8", 4),
    },
    stations={
        "B&O": (("H6", 0), ("F8", 0)),
        "PRR": (("F2", 0), ("F8", 0)),
        "SRR": (("H4", 0),),
        "LV": (("J2", 0), ("J4", 0)),
        "C&A": (("J6", 0),),
    },
)


def introduce() -> Introduction:
    published = {"pool_limit_in_emergency": True, "discount_first_private_only": True}
    return Introduction(
        sentence=_(
            "Invest in railroads around the Chesapeake Bay, build their track, run their trains, "
            "and be the richest when the bank runs dry."
        ),
        length=_("3 to 4 hours"),
        usual_seats=4,
        options=[
            Option(
                "off_the_rails",
                "Off the Rails",
                _("A harsher game: a deeper market, fewer trains, no exports, floating at 50%."),
                "C86",
            ),
            Option(
                "pool_limit_in_emergency",
                _("Pool limit in forced sales"),
                _("Forced sales may not take the pool above 50%, so bankruptcy comes sooner."),
                "C81",
            ),
            Option(
                "discount_first_private_only",
                _("Only the first private gets cheaper"),
                _("When all pass in the auction, only the D&R drops by $5, and no later private."),
                "C12",
            ),
        ],
        presets=[Preset("Off the Rails", published | {"off_the_rails": True})],
        published=published,
    )


def picture() -> str:
    routes = best_run(_SHOWN, "B&O", ("5",), "5").routes
    return draw_map(_SHOWN, "5", {}, routes, title="18Chesapeake", view_box="190 62 690 388")
