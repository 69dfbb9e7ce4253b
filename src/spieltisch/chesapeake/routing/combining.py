"""The best choice of one listed route for each train, by branch and bound."""

from collections.abc import Sequence

from spieltisch.chesapeake.routing.legs import SIDES
from spieltisch.chesapeake.routing.network import Listed

_WIDTH = SIDES.bit_length()


class RouteSet:
    """Routes, richest first, as the bits of an integer: the richest is the highest bit."""

    def __init__(self, routes: Sequence[Listed]) -> None:
        self.routes = routes
        self.all = (1 << len(routes)) - 1
        # A table of digits, a row for each route. Slicing out a column is done in C.
        self._table = "".join([f"{sides:0{_WIDTH}b}" for _, sides, _ in routes])
        self._avoiding: dict[int, int] = {}

    def avoiding(self, free: int, sides: int) -> int:
        """Those of `free` that cross none of these sides."""
        while sides and free:
            side = sides.bit_length()
            sides ^= 1 << side - 1
            if side not in self._avoiding:
                self._avoiding[side] = self.all ^ int(self._table[_WIDTH - side :: _WIDTH], 2)
            free &= self._avoiding[side]
        return free

    def richest(self, free: int) -> Listed:
        return self.routes[-free.bit_length()] if free else (0, 0, 0)


def combine(choices: Sequence[Sequence[Listed]]) -> tuple[int, list[int]]:
    """The highest revenue and each train's sides. Equal trains are adjacent and share one list."""
    best, best_sides = 0, [0] * len(choices)
    tops = [routes[0][0] if routes else 0 for routes in choices]
    last = len(choices) - 1
    # Scanning for the last train's route is quickest until it has been done many times.
    scans_left, last_routes = 25, None

    def finish(start: int, taken: int, needed: int) -> Listed:
        nonlocal scans_left, last_routes
        if scans_left:
            scans_left -= 1
            for route in choices[last][start:]:
                if route[0] <= needed or not route[1] & taken:
                    return (0, 0, 0) if route[1] & taken else route
            return (0, 0, 0)
        last_routes = last_routes or RouteSet(choices[last])
        return last_routes.richest(last_routes.avoiding(last_routes.all, taken))

    def choose(train: int, start: int, taken: int, earned: int, chosen: list[int]) -> None:
        nonlocal best, best_sides
        if train == last:
            revenue, sides, _ = finish(start, taken, best - earned)
            if earned + revenue > best:
                best, best_sides = earned + revenue, [*chosen, sides]
            return
        routes = choices[train]
        # Among equal trains revenues only fall, which bounds them and skips mere swaps.
        equal = sum(other is routes for other in choices[train:])
        shorter = sum(tops[train + equal :])
        for number in range(start, len(routes)):
            revenue, sides, _ = routes[number]
            if earned + revenue * equal + shorter <= best:
                return
            if not sides & taken:
                after = number + 1 if equal > 1 else 0
                choose(train + 1, after, taken | sides, earned + revenue, [*chosen, sides])
        # No need to let this train idle while a later one runs: it could run that route itself.
        if earned > best:
            best, best_sides = earned, chosen + [0] * (len(choices) - train)

    choose(0, 0, 0, 0, [])
    return best, best_sides
