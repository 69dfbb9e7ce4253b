"""The plain observation, followed by the judge's survey of the board."""

from operator import attrgetter

from spieltisch.core.encoding import Parts, places, put
from spieltisch.salamanca.components import COLUMNS, ROWS, SQUIRES, Colour
from spieltisch.salamanca.encoding import plain
from spieltisch.salamanca.encoding.plain import MOST_SEATS
from spieltisch.salamanca.judge.survey import District, cells_of, empty_cells, survey
from spieltisch.salamanca.sampling import known_state
from spieltisch.salamanca.view import SalamancaView

# By name, so that the judge can add figures of its own without moving these.
ESTATE_FIGURES = (
    *("value", "building", "land", "healthy", "fertile", "contested", "contacts"),
    *("rivals", "twins", "room", "own_room", "access", "sides", "bridge"),
    *("lost_to_poison", "lost_to_rat", "lost_to_locust", "lost_to_ruin"),
    *("open_to_poison", "open_to_rat", "open_to_locust", "open_to_ruin"),
)
DISTRICT_FIGURES = ("site", "next_site", "good_sites", "healthy_site", "land", "patches", "estates")
_of_estate, _of_district = attrgetter(*ESTATE_FIGURES), attrgetter(*DISTRICT_FIGURES)

LAYOUT = plain.LAYOUT | {
    "sites": (ROWS, COLUMNS, len(Colour)),
    "reach": (ROWS, COLUMNS, len(Colour), 2),
    "districts": (len(Colour), len(DISTRICT_FIGURES)),
    "estate_figures": (MOST_SEATS, SQUIRES, len(ESTATE_FIGURES)),
    "estate_kinds": (MOST_SEATS, SQUIRES, len(Colour) + MOST_SEATS + 2),
    "takings": (MOST_SEATS,),
    "clock": (2,),
}


def observe(view: SalamancaView, parts: Parts) -> None:
    plain.observe(view, parts)
    state, place = known_state(view), places(view)  # which holds only what the view shows
    districts = survey(state)
    _free_cells(districts, empty_cells(state.board), parts, place)
    _estates(districts, parts, place)
    put(parts["districts"], [n / 10 for each in districts for n in _of_district(each.figures)])
    put(parts["takings"], [state.money[seat] / 10 for seat in place])
    put(parts["clock"], (view.round / 10, view.pile_size // len(view.display) / 10))


def _free_cells(districts: list[District], empty: int, parts: Parts, place: dict[int, int]) -> None:
    sites, reach = parts["sites"], parts["reach"]
    for colour, district in enumerate(districts):
        unrated = empty
        for value, cells in district.sites:  # best first
            for cell in cells_of(cells & unrated):
                sites[cell // COLUMNS, cell % COLUMNS, colour] = value / 10
            unrated &= ~cells
        for estate in district.holdings:
            whose = min(place[estate.seat], 1)
            for cell in cells_of(estate.reach & empty):
                reach[cell // COLUMNS, cell % COLUMNS, colour, whose] += 1.0


def _estates(districts: list[District], parts: Parts, place: dict[int, int]) -> None:
    estates = [estate for district in districts for estate in district.holdings]
    kinds, listed = parts["estate_kinds"], dict.fromkeys(place, 0)
    for estate in sorted(estates, key=lambda estate: (-estate.figures.value, estate.cell)):
        owner, rank = place[estate.seat], listed[estate.seat]
        listed[estate.seat] += 1
        figures = [figure / 10 for figure in _of_estate(estate.figures)]
        put(parts["estate_figures"], figures, (owner * SQUIRES + rank) * len(figures))
        kinds[owner, rank, estate.figures.colour] = 1.0
        if conde := estate.figures.conde:
            kinds[owner, rank, len(Colour) + place[conde - 1]] = 1.0
        row, column = divmod(estate.cell, COLUMNS)
        kinds[owner, rank, -2], kinds[owner, rank, -1] = row / 10, column / 10


ENCODING = plain.ENCODING._replace(layout=LAYOUT, observe=observe)
