"""Stations, upgrades and runs, on the line from Baltimore to Norfolk."""

from spieltisch.core.language import gettext_noop
from spieltisch.web.screens.chesapeake.lessons.steps import lesson, play, read

_TWO_TRAIN_IDLE = "#routes:not(:has(#route-0 .ch-stops [data-marks]))"
_REROUTING = (
    '#table:has(#route-1 .ch-stops [data-marks="H6"]) #next',
    '#route-1 [id^="add-"][id$="H6-0"]',
    f"{_TWO_TRAIN_IDLE} #drop-H14-0",
    f"{_TWO_TRAIN_IDLE} #change-route-1",
    "#route-0 #clear-route",
    "#change-route-0",
)

_STATIONS = lesson(
    "stations",
    gettext_noop("Stations and blocking"),
    [
        play(
            98,
            gettext_noop(
                "Your first game goes on, and the B&O heads south for Richmond. Water costs the "
                "treasury $40 to build on, and mountains $80. Lay the straight tile on F10, below "
                "Washington."
            ),
            gettext_noop(
                "The shortest way to Richmond leads straight down. Lay the straight tile on F10."
            ),
        ),
        play(
            100,
            gettext_noop(
                "The C&O is about to reach Washington, which has room for one station. A city "
                "that is full of others’ stations is blocked: your trains may end there, but not "
                "pass through. Get there first and place a station for $40."
            ),
            gettext_noop(
                "Then the C&O would take Washington, and your trains could never pass it. Place "
                "the station."
            ),
        ),
        read(
            130,
            gettext_noop(
                "A round later, the C&O has joined the line, but your station keeps it from "
                "running on to Baltimore. Its own station in Richmond blocks you from Norfolk in "
                "the same way."
            ),
            "#hex-G13",
        ),
    ],
    until=130,
    closing=gettext_noop(
        "A station gives your routes a new place to start from, keeps a city open to you, "
        "and can shut rivals out. Each corporation has only two to four, so save them for "
        "the cities that everyone needs."
    ),
)

_UPGRADES = lesson(
    "upgrades",
    gettext_noop("Upgrades"),
    [
        read(
            130,
            gettext_noop(
                "Instead of laying a new tile you may upgrade one: yellow to green, later to "
                "brown and gray, as the phase allows. All the old track must stay. The Reference "
                "tab shows what each tile becomes."
            ),
            "#tab-reference",
        ),
        play(
            130,
            gettext_noop(
                "A green city is worth $30 instead of $20, and has room for a second station, "
                "which lifts the block. Choose Richmond (G13) and the tile whose four tracks lie "
                "side by side. Lay it with one track pointing straight up."
            ),
            gettext_noop(
                "Upgrading Richmond opens the way to Norfolk. Take the tile with a track pointing "
                "straight up, which leaves room for a second line north."
            ),
        ),
        play(
            131,
            gettext_noop(
                "As long as one of Richmond’s two slots is empty, anyone may run through it. So "
                "you can reach Norfolk without spending your last station. Place none."
            ),
            gettext_noop(
                "A station would keep Richmond open for good, but it is your last and costs $60. "
                "This lesson saves it."
            ),
        ),
    ],
    until=132,
    closing=gettext_noop(
        "One upgrade has raised your best run from $110 to $160. Before you lay any tile, "
        "its button shows what it does to your run. Upgrades help rivals on the same "
        "track too."
    ),
)

_RUNS = lesson(
    "runs",
    gettext_noop("Finding a run"),
    [
        read(
            132,
            gettext_noop(
                "Each train runs one route, which must include one of your stations and may skip "
                "no stop. The 2-train links Baltimore and Washington, and the 3-train runs from "
                "Washington to Norfolk. They may share a city, but never track."
            ),
            "#routes",
        ),
        read(
            132,
            gettext_noop(
                "Try another way: change the 2-train’s route and clear it, then change the "
                "3-train’s, take Norfolk off and add Baltimore. That earns only $90 and leaves "
                "the 2-train no track, since Richmond to Norfolk has no station of yours. Then "
                "press “Next”."
            ),
            *_REROUTING,
        ),
        play(
            132,
            gettext_noop(
                "One long route can earn less than two short ones. Here no way beats the best "
                "run, for $160. Go back to it if you have changed a route, and run it."
            ),
            gettext_noop("That is allowed, but earns less. Go back to the best run, for $160."),
        ),
    ],
    until=134,
    closing=gettext_noop(
        "The table always finds the best run for you, so your job is to build for it. "
        "Give each train a line of its own, starting from a station."
    ),
)

LESSONS = (_STATIONS, _UPGRADES, _RUNS)
