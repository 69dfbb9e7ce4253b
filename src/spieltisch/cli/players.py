from typing import TYPE_CHECKING, Annotated

import typer

from spieltisch.cli.common import DataFolder, fail
from spieltisch.cli.database import database_in, server_address

if TYPE_CHECKING:
    from spieltisch.web.players.models import Player


def players(
    data: DataFolder = None,
    rename: Annotated[
        tuple[str, str] | None, typer.Option(metavar="ID NAME", help="Give that player a new name.")
    ] = None,
    remove: Annotated[
        str | None, typer.Option(metavar="ID", help="Delete that player. Bots take their seats.")
    ] = None,
    recovery_link: Annotated[
        str | None,
        typer.Option(metavar="ID", help="Replace that player's recovery link, and print it."),
    ] = None,
    invitation: Annotated[
        bool, typer.Option("--invitation", help="Print the link by which one becomes a member.")
    ] = False,
    new_invitation: Annotated[
        bool, typer.Option("--new-invitation", help="End that link, and print a new one.")
    ] = False,
) -> None:
    """List the players, by name."""
    asked = [rename, remove, recovery_link, invitation or None, new_invitation or None]
    if len(asked) - asked.count(None) > 1:
        fail("Ask for one thing at a time.")
    with database_in(data, must_exist=True):
        from spieltisch.core.refusals import SetupError
        from spieltisch.web.common.links import secret_link
        from spieltisch.web.database.startup import bring_up_to_date
        from spieltisch.web.players import devices, identity, members, passes

        bring_up_to_date()
        if rename is not None:
            try:
                identity.rename(player := _find(rename[0]), rename[1])
            except SetupError as error:
                fail(str(error))
            print(f"{player.id} is now called {player.name}")
        elif remove is not None:
            name = (player := _find(remove)).name or player.id
            devices.delete_player(player)
            print(f"Removed {name}")
        elif recovery_link is not None:
            print(secret_link(server_address(), passes.new_recovery_token(_find(recovery_link))))
        elif invitation or new_invitation:
            if new_invitation:
                members.end_invitation()
            print(secret_link(server_address(), members.invitation(), "membership"))
        else:
            print("\n".join(_lines()) or "There are no players yet.")


def _find(given: str) -> "Player":
    """By the address of their page, their id, or its start."""
    from spieltisch.web.players.models import Player

    start = given.strip().rpartition("/")[2].lower() or "none"
    found = list(Player.objects.filter(id__startswith=start)[:2])
    if len(found) != 1:
        fail(f"{'More than one' if found else 'No'} player has the id {given!r}.")
    return found[0]


def _lines() -> list[str]:
    from django.db.models import Count

    from spieltisch.web.players.models import Device, Player

    seen = {device.player_id: device.last_seen for device in Device.objects.order_by("expire_date")}
    everyone = Player.objects.annotate(games=Count("seats"))
    return [
        f"{player.id}  {f'{seen[player.id]:%Y-%m-%d}' if player.id in seen else 'no device':<10}"
        f"  {player.games:>4} games  {player.name or '(no name)'}"
        + (" (member)" if player.is_member else "")
        for player in sorted(everyone, key=lambda player: (not player.name, player.name.casefold()))
    ]
