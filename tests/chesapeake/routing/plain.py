"""Random boards, and a search of every line on them that shares no code with the router."""

from functools import cache
from random import Random

from spieltisch.chesapeake.board import NEIGHBOURS, Board, upgrades
from spieltisch.chesapeake.components import CHARTERS, HEXES, MAX_STOPS, PHASES, TILES


def random_board(seed, lays):
    """Track that tends to join up, with stations of the B&O and its rivals strewn over it."""
    chance, board = Random(seed), Board()
    centre = chance.choice(["B4", "C11", "E5", "F8", "H4", "J4"])
    area = [centre]
    for hex_id in area:
        area += [there for there in NEIGHBOURS[hex_id] if there and there not in area]
    area = area[: max(12, lays // 2)]
    for _ in range(lays):
        fitting = upgrades(board.faces[chance.choice(area)])
        if fitting:
            tried = chance.sample(fitting, min(len(fitting), 5))
            board = board.lay(max(tried, key=lambda new: _joins(board, new)))
    cities = [
        (hex_id, number)
        for hex_id in area
        for number, stop in enumerate(board.faces[hex_id].stops)
        if stop.kind == "city"
    ]
    owners = ["B&O"] * chance.randint(1, 4) + chance.choices(list(CHARTERS), k=len(cities))
    for owner in owners:
        place = chance.choice(cities)
        free = len(board.holders.get(place, ())) < board.stop(place).slots
        if free and place[0] not in dict(board.stations_of(owner)):
            board = board.place(owner, place)
    return board


def _joins(board, new):
    return sum((edge + 3) % 6 in board.faces[NEIGHBOURS[new.hex][edge]].edges for edge in new.edges)


@cache
def _track(hex_id, tile, rotation):
    def turned(end):
        return f"e{(int(end[1]) + rotation) % 6}" if end[0] == "e" else end

    pairs = [tuple(map(turned, pair)) for pair in (TILES.get(tile) or HEXES[hex_id]).track]
    return pairs + [pair[::-1] for pair in pairs]


def lines(board, corporation, start, max_stops=None):
    """Each line from a stop, segment by segment: its stops, its sides and its last segment."""

    def follow(hex_id, end, stops, sides):
        for here, there in _track(hex_id, *board.tiles.get(hex_id, (None, 0))):
            if here != end:
                continue
            number, segment = int(there[1]), (hex_id, frozenset((here, there)))
            if there[0] == "e":
                beyond = NEIGHBOURS[hex_id][number]
                crossed = sides | {frozenset((hex_id, beyond))}
                if crossed != sides:
                    yield stops, crossed, segment, False
                    yield from follow(beyond, f"e{(number + 3) % 6}", stops, crossed)
            elif (place := (hex_id, number)) not in stops:
                yield (*stops, place), sides, segment, True
                if passable(board, corporation, place) and len(stops) + 1 != max_stops:
                    yield from follow(hex_id, there, (*stops, place), sides)

    return follow(start[0], f"s{start[1]}", (start,), frozenset())


def passable(board, corporation, place):
    stop = board.stop(place)
    holders = [other for other, places in board.stations.items() if place in places]
    open_city = corporation in holders or len(holders) < stop.slots
    return stop.kind == "town" or (stop.kind == "city" and open_city)


def reached_segments(board, corporation):
    stations = board.stations_of(corporation)
    return {line[2] for station in stations for line in lines(board, corporation, station)}


def all_routes(board, corporation, phase, train):
    """The revenue of each route, by the sides that it crosses."""
    color, found = PHASES[phase].offboard_color, {}
    for hex_id, shown in board.faces.items():
        for number in range(len(shown.stops)):
            start = (hex_id, number)
            for stops, sides, _, at_stop in lines(board, corporation, start, MAX_STOPS[train]):
                if at_stop and set(stops) & set(board.stations_of(corporation)):
                    places = {board.stop(place).area or place for place in stops}
                    if len(places) == len(stops):
                        found[sides] = sum(board.stop(place).value(color) for place in stops)
    return found


def exhaustive_best(board, corporation, phase, trains):
    routes = {train: all_routes(board, corporation, phase, train) for train in set(trains)}

    @cache
    def best(number, taken):
        if number == len(trains):
            return 0
        earnings = [
            value + best(number + 1, taken | sides)
            for sides, value in routes[trains[number]].items()
            if taken.isdisjoint(sides)
        ]
        return max([best(number + 1, taken), *earnings])

    return best(0, frozenset())
