"""The `spieltisch` command. Each command's module imports what is heavy only when it runs."""

import io
import sys

import typer

from spieltisch.cli.arena import arena, league
from spieltisch.cli.backup import backup, restore
from spieltisch.cli.convert import convert
from spieltisch.cli.draw import draw
from spieltisch.cli.players import players
from spieltisch.cli.replay import replay
from spieltisch.cli.review import review
from spieltisch.cli.routes import routes
from spieltisch.cli.serve import serve
from spieltisch.cli.tables import tables
from spieltisch.cli.train import train

app = typer.Typer(
    help="Learn, play and study Salamanca and 18Chesapeake.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(serve)
app.command()(replay)
app.command()(review)
app.command()(draw)
app.command()(routes)
app.command()(convert)
app.command()(arena)
app.command()(league)
app.command()(train)
app.command()(tables)
app.command()(players)
app.command()(backup)
app.command()(restore)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # for names that the terminal lacks
    try:
        sys.exit(app(prog_name="spieltisch", standalone_mode=False))
    except typer.Abort:
        sys.exit("Aborted.")
    except typer.TyperException as error:  # a wrong call, on which Typer would spend four lines
        typer.echo(error.format_message(), err=True)
        if sys.argv[1:] and (context := getattr(error, "ctx", None)):
            typer.echo(f"Try '{context.command_path} --help' for help.", err=True)
        sys.exit(error.exit_code)
