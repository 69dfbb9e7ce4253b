"""18Chesapeake's tutorial: the opening of a game, then a short lesson on each finer point."""

from spieltisch.web.screens.chesapeake.lessons import bidding, building, hard_times, opening

LESSONS = (opening.LESSON, bidding.LESSON, *building.LESSONS, *hard_times.LESSONS)
