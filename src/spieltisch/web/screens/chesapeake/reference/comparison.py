"""How the game differs from 1830, on which it is modelled."""

from typing import NamedTuple

from spieltisch.chesapeake.components import Edition
from spieltisch.chesapeake.wording.names import money, train_name
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing


class Difference(NamedTuple):
    subject: str
    here: str
    in_1830: str


def differences(edition: Edition) -> list[Difference]:
    """Off the Rails takes back some of them."""
    market, exports = edition.market, bool(edition.exported_trains)
    all_zones, no_export = _("Yellow, orange and brown zones"), _("No train is exported")
    rows = [
        Difference(_("Pars"), _prices(*market.pars), _prices(67, 71, 76, 82, 90, 100)),
        Difference(
            _("Market"),
            all_zones if market.brown else _("Smaller and tidier, with only a yellow zone"),
            all_zones,
        ),
        Difference(_("Floats at"), _percent(edition.float_percent), _percent(60)),
        Difference(
            _("Tiles"),
            _("Simpler: the only special ones are OO and DC"),
            _("More special tiles, and awkward upgrades"),
        ),
        Difference(
            _("Export"),
            _("A train leaves after each set, so the game cannot stall") if exports else no_export,
            no_export,
        ),
        Difference(train_name("5"), money(edition.train["5"].price), money(450)),
        Difference(train_name("D"), money(edition.train["D"].price), money(1100)),
        Difference(_("Bank"), money(edition.bank), money(12000)),
    ]
    if exports:
        gentler = _("Less likely, with more trains and a cheaper D-train")
        rows.append(Difference(_("Bankruptcy"), gentler, _("A constant threat")))
    return [row for row in rows if row.here != row.in_1830]


def _prices(*amounts: int) -> str:
    return listing([money(amount) for amount in sorted(amounts)])


def _percent(percent: int) -> str:
    return _("{percent}% sold").format(percent=percent)
