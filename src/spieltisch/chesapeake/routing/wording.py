"""Why a run is refused, in sentences."""

from collections.abc import Mapping
from typing import Any

from spieltisch.chesapeake.routing.checks import Misroute
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import sentence


@sentence.register(Misroute)
def _misroute(reason: Misroute, facts: Mapping[str, Any]) -> str:
    return {
        Misroute.NO_SUCH_TRAIN: _("The {corporation} has no {train}-train to run."),
        Misroute.TRAIN_RUNS_TWICE: _("Each train runs at most one route."),
        Misroute.TOO_FEW_STOPS: _("A route needs at least two stops."),
        Misroute.TOO_MANY_STOPS: _("A {train}-train runs to at most {limit} stops."),
        Misroute.NO_TRACK: _("The {train}-train's route does not follow track from stop to stop."),
        Misroute.STOP_TWICE: _("A route may not visit the same stop on {hex} twice."),
        Misroute.AREA_TWICE: _("A route may include {area} only once."),
        Misroute.DEAD_END: _("A route may end on {hex}, but not pass through."),
        Misroute.TRACK_TWICE: _("The {train}-train's route uses the same track twice."),
        Misroute.TRACK_SHARED: _("Two routes of one run may not share track."),
        Misroute.NO_STATION: _("The {train}-train's route has no station of the {corporation}."),
    }[reason].format_map(facts)
