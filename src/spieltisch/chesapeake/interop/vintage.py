"""Real files of the site that cannot be played, told apart from damaged ones."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from spieltisch.chesapeake.interop import site
from spieltisch.chesapeake.interop.history import Form
from spieltisch.core.language import gettext as _
from spieltisch.core.refusals import RecordError, quoted

_ALL_PASSES_SINCE = datetime(2021, 4, 1, tzinfo=UTC)


def check_document(document: dict[str, Any]) -> None:
    """For what would otherwise pass as a new game, or fail as a damaged file."""
    actions, settings = document.get("actions"), document.get("settings")
    if document.get("status") == "archived" and not actions:
        raise RecordError(_("18xx.games has archived this game and deleted its moves."))
    seed = settings.get("seed") if isinstance(settings, dict) else None
    if isinstance(seed, float) and 1e30 < seed < 1e40:  # about 38 digits, rounded by some tool
        raise _format_of_2020(_("its seed is {seed}").format(seed=seed))
    match actions:
        case [*_, {"id": int()} as before, dict(last)] if _gist(before) == _gist(last):
            raise _format_of_2020(_("its last action stands twice"))


def _gist(action: Form) -> list[object]:
    return [action.get(key) for key in ("id", "type", "entity")]


def check_spelling(moves: Iterable[Form], players: list[site.Player]) -> None:
    ids = [player.key for player in players]
    names = [player.name for player in players if player.name not in ids]
    for move in moves:
        entity, kind = move.get("entity"), move.get("entity_type")
        if move["type"] == "buy_share":
            raise _format_of_2020(_("it writes {name}").format(name=quoted("buy_share")))
        private = entity if kind == "company" else move.get("company")
        if isinstance(private, str) and " " in private.strip():
            raise _format_of_2020(_("it writes {name}").format(name=quoted(private)))
        if kind == "player" and move["type"] != "end_game" and entity in names:
            raise _format_of_2020(_("its actions give the players by name"))


def _format_of_2020(sign: str) -> RecordError:
    message = _("The export has the format of 2020, which 18xx.games no longer loads: {sign}.")
    return RecordError(message.format(sign=sign))


def caveat(export: site.Export) -> str:
    """Why an action of this file may be refused although nobody broke a rule."""
    if not _is_early(export.created_at):
        return ""
    return _(
        "This game dates from early 2021 or before, when 18xx.games left out passes"
        " that its files now need."
    )


def _is_early(created: object) -> bool:
    """The site writes Unix seconds, or a day such as "2020-05-25"."""
    if isinstance(created, str):
        return "2020" <= created < _ALL_PASSES_SINCE.date().isoformat()
    return isinstance(created, int | float) and 0 < created < _ALL_PASSES_SINCE.timestamp()
