"""Which puzzles a player has solved."""

from spieltisch.web.database.transactions import storing
from spieltisch.web.players.identity import player_for
from spieltisch.web.players.models import Player
from spieltisch.web.puzzles.models import Solved


def solved_by(browser: str, game: str) -> set[str]:
    solved = Solved.objects.filter(player__devices=browser, game=game)
    return set(solved.values_list("puzzle", flat=True))


def note(browser: str, game: str, key: str) -> None:
    with storing():
        Solved.objects.get_or_create(player=player_for(browser), game=game, puzzle=key)


def download(player: Player) -> object:
    return list(Solved.objects.filter(player=player).order_by("id").values("game", "puzzle"))
