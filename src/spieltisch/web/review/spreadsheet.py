"""The table by round as a CSV file."""

import csv
import io
import re

from spieltisch.core import language
from spieltisch.core.language import pgettext
from spieltisch.core.match import Match
from spieltisch.web.pages.table.result import rounds_of
from spieltisch.web.review.figures import measures

# A German spreadsheet keeps the comma for decimals.
SEPARATORS = {"en": ",", "de": ";"}

_FORMULA_AFTER_SEPARATOR = re.compile(r'(?<=[,;\t])(?=[\s"]*[=+\-@])')


def by_round(match: Match) -> bytes:
    """The byte order mark is what makes Excel read names in any script."""
    rounds = rounds_of(match)
    heading = [pgettext("review", "Round")]
    rows: list[list[object]] = [[_as_text(one.title)] for one in rounds]
    for measure in measures(match, rounds):
        for series in measure.series:
            # No name opens a cell, so none is taken for a formula, a number or a date.
            heading.append(_as_text(f"{measure.title}: {series.name}"))
            values = dict(zip(measure.rounds, series.values, strict=True))
            for row, one in zip(rows, rounds, strict=True):
                row.append(values.get(one))
    text = io.StringIO()
    csv.writer(text, delimiter=SEPARATORS[language.current()]).writerows([heading, *rows])
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """A spreadsheet that expects the other separator splits the cell there."""
    return _FORMULA_AFTER_SEPARATOR.sub("'", cell)
