"""The tutorial: one game for three, of which the learner plays the telling moments."""

from spieltisch.web.screens.salamanca.lessons import basics, rivalry
from spieltisch.web.screens.salamanca.lessons.steps import course

LESSONS = tuple(course([*basics.CHAPTERS, *rivalry.CHAPTERS]))
