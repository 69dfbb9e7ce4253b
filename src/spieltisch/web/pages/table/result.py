"""The end screen, and the rounds of a game that has no secrets left."""

from collections.abc import Sequence

from spieltisch.core.language import gettext as _
from spieltisch.core.language import listing, ngettext
from spieltisch.core.match import Match
from spieltisch.core.standings import standings
from spieltisch.web.markup.charts import Series, line_chart
from spieltisch.web.markup.parts import Html
from spieltisch.web.pages.html import TEMPLATES
from spieltisch.web.pages.table.base import TablePage
from spieltisch.web.screens.base import Round
from spieltisch.web.screens.registry import screen_for


def draw_result(page: TablePage) -> Html:
    match, screen = page.loaded.match, page.screen
    view, rounds = match.view(None), rounds_of(match)
    parts, ending = screen.score_parts(view), screen.ending(view)
    rows = [
        {
            "place": place,
            "seat": seat,
            "name": match.players[seat],
            "mark": ending and ending.marks.get(seat),
            "parts": [screen.amount(amounts[seat]) for _label, amounts in parts],
            "score": screen.amount(score),
        }
        for place, seat, score in standings(match.scores)
    ]
    winners = [str(row["name"]) for row in rows if row["place"] == 1]
    verdict = ngettext("{names} wins", "{names} share the win", len(winners))
    labels, series = [one.title for one in rounds], scores_by_round(match, rounds)
    return TEMPLATES.part(
        "table/result",
        verdict=verdict.format(names=listing(winners)),
        ending=ending and ending.sentence,
        labels=[label for label, _amounts in parts],
        rows=rows,
        chart=line_chart(_("Scores through the game"), labels, series, screen.amount),
    )


def rounds_of(match: Match) -> list[Round]:
    screen, last = screen_for(match.rules.name), len(match.steps) - 1
    rounds: list[Round] = []
    for played, step in enumerate(match.steps):
        events = [event for happened in step.events if (event := happened.seen_by(None))]
        for number, event in enumerate(events):
            if title := screen.round_name(event):
                if rounds:
                    rounds[-1].end, rounds[-1].beyond = played, events[number:]
                rounds.append(Round(title, played, last))
            if rounds:
                rounds[-1].events.append(event)
    return rounds


def scores_by_round(match: Match, rounds: Sequence[Round]) -> list[Series]:
    income = screen_for(match.rules.name).opening_income
    ends = [(match.rules.scores(match.steps[one.end].state), one.beyond) for one in rounds]
    return [
        Series(
            name, [scores[seat] - income(beyond, seat) for scores, beyond in ends], f"seat-{seat}"
        )
        for seat, name in enumerate(match.players)
    ]
