"""The end screen."""

from django.template.loader import render_to_string

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, ngettext
from spieltisch.core.match import Match
from spieltisch.core.standings import standings
from spieltisch.web.charts import line_chart
from spieltisch.web.pages.rounds import rounds_of, scores_by_round
from spieltisch.web.pages.visit import Visit
from spieltisch.web.screens import screen_for


def draw_result(visit: Visit) -> str:
    match, amount = visit.sitting.match, visit.screen.amount
    view = match.view(None)
    parts, ending = visit.screen.score_parts(view), visit.screen.ending(view)
    rows = [
        {
            "place": place,
            "seat": seat,
            "name": match.players[seat],
            "mark": ending and ending.marks.get(seat),
            "parts": [amount(amounts[seat]) for _label, amounts in parts],
            "score": amount(score),
        }
        for place, seat, score in standings(match.scores)
    ]
    context = {
        "verdict": verdict(match),
        "ending": ending,
        "labels": [label for label, _amounts in parts],
        "rows": rows,
        "chart": score_chart(match),
    }
    return render_to_string("table/result.html", context)


def verdict(match: Match) -> str:
    winners = [match.players[seat] for place, seat, _score in standings(match.scores) if place == 1]
    message = ngettext("{names} wins", "{names} share the win", len(winners))
    return message.format(names=listing(winners))


def score_chart(match: Match) -> str:
    rounds, amount = rounds_of(match), screen_for(match.rules.name).amount
    labels, series = [one.title for one in rounds], scores_by_round(match, rounds)
    return line_chart(_("Scores through the game"), labels, series, amount)


def has_export(visit: Visit) -> bool:
    return GAMES[visit.table.game].export is not None
