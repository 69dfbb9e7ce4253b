import json
from typing import Annotated

import typer

from spieltisch.analysis.position import check_effort
from spieltisch.analysis.review import Finding
from spieltisch.analysis.review import review as review_of
from spieltisch.catalog import load
from spieltisch.cli.common import GameFile, fail, file_errors
from spieltisch.cli.progress import progress_bar
from spieltisch.core.refusals import SetupError
from spieltisch.core.view import View, phrase_in


def review(
    file: GameFile,
    effort: Annotated[float, typer.Option(metavar="E", help="Multiplies the work.")] = 1,
    as_json: Annotated[bool, typer.Option("--json", help="Print the review as JSON.")] = False,
) -> None:
    """Go through a game, and list the moves that the judge is sure were wrong."""
    try:
        check_effort(effort)
    except ValueError as error:
        raise typer.BadParameter(str(error), param_hint="--effort") from None
    with file_errors(file):
        match = load(file)
    try:
        with progress_bar() as show:
            found = review_of(match, effort=effort, progress=lambda *done: show("reviewing", *done))
    except SetupError as error:
        fail(str(error))
    with file_errors(file):
        if as_json:
            print(json.dumps(found.as_dict()))
            return
        print(f"{match.rules.title}: {len(match.actions)} actions, {len(found.findings)} faulted")
        for finding in found.findings:
            _print(finding, match.at(finding.at).view(None))


def _print(finding: Finding, view: View) -> None:
    money = f"{'' if finding.exact else 'about '}{finding.money:,.0f}"
    print(
        f"\nAction {finding.at + 1}, {view.players[finding.seat]}: {finding.grade}, "
        f"{100 * finding.loss:.1f} points of winning chance and {money} in money"
    )
    print(f"  Played: {phrase_in(finding.played, view)}")
    print(f"  Better: {phrase_in(finding.better, view)}")
    for reason in finding.reasons:
        print(f"  {reason}")
    if finding.again:
        print(f"  Missed again at {', '.join(str(at + 1) for at in finding.again)}.")
