"""The end screen."""

from django.template.loader import render_to_string

from spieltisch.catalog import GAMES
from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, ngettext
from spieltisch.core.match import Match
from spieltisch.core.standings import standings
from spieltisch.web.charts import Series, line_chart
from spieltisch.web.pages.visit import Visit
from spieltisch.web.screens import screen_for


def draw_result(visit: Visit) -> str:
    match, amount = visit.sitting.match, visit.screen.amount
    parts = visit.screen.score_parts(match.view(None))
    rows = [
        {
            "place": place,
            "seat": seat,
            "name": match.players[seat],
            "parts": [amount(amounts[seat]) for _label, amounts in parts],
            "score": amount(score),
        }
        for place, seat, score in standings(match.scores)
    ]
    context = {
        "verdict": verdict(match),
        "labels": [label for label, _amounts in parts],
        "rows": rows,
        "chart": score_chart(match),
    }
    return render_to_string("table/result.html", context)


def verdict(match: Match) -> str:
    winners = [match.players[seat] for place, seat, _score in standings(match.scores) if place == 1]
    message = ngettext("{names} wins", "{names} share the win", len(winners))
    return message.format(names=listing(winners))


def rounds(match: Match) -> list[tuple[int, str]]:
    """How many actions stood when each round began, and its heading."""
    screen = screen_for(match.rules.name)
    return [
        (played, line.text)
        for played, step in enumerate(match.steps)
        for happened in step.events
        if (event := happened.seen_by(None))
        and (line := screen.log_line(event, match.players))
        and line.heading
    ]


def score_chart(match: Match) -> str:
    """It shows everybody's score all through, so it is only for a game with no secrets left."""
    last = _("End") if match.is_over else _("Now")
    moments = [*rounds(match), (len(match.steps) - 1, last)]
    scores = [match.rules.scores(match.steps[played].state) for played, _label in moments]
    series = [
        Series(name, [row[seat] for row in scores], f"seat-{seat}")
        for seat, name in enumerate(match.players)
    ]
    labels = [label for _played, label in moments]
    amount = screen_for(match.rules.name).amount
    return line_chart(_("Scores through the game"), labels, series, amount)


def has_export(visit: Visit) -> bool:
    return GAMES[visit.table.game].export is not None
