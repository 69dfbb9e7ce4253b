"""Ratings by openskill's Plackett-Luce model, in which the bots never move."""

import math
from collections.abc import Sequence

from spieltisch.web.club.models import Entry, Rating
from spieltisch.web.players.models import Player

START, POINTS_PER_MU = 1500, 40
USUAL_MU = 25
BETA = USUAL_MU / 6
MARK_SIGMA = 1.0
WINS = {
    "salamanca": {"normal": 0.85, "hard": 0.50, "expert": 0.43},
    "18chesapeake": {"normal": 0.63, "hard": 0.65, "expert": 0.53},
}
"""Of each level against three of the level below, as the docs of the bots give them."""
PROVISIONAL_GAMES = 10


def shown(mu: float) -> int:
    return round(START + POINTS_PER_MU * (mu - USUAL_MU))


def marks(game: str) -> dict[str, int]:
    """The bots' ratings, at which the model expects their measured wins. `normal` is the start."""
    spread = math.sqrt(4 * (MARK_SIGMA**2 + BETA**2))
    ladder = {"easy": 0.0}
    for level, share in WINS.get(game, {}).items():
        ladder[level] = max(ladder.values()) + spread * math.log(3 * share / (1 - share))
    usual = ladder.get("normal", 0)
    return {level: 50 * round(shown(USUAL_MU + mu - usual) / 50) for level, mu in ladder.items()}


def rate(game: str, entries: Sequence[Entry]) -> None:
    """Moves the players' ratings, and notes in each entry what it was before."""
    ratings = {}
    for entry in sorted(entries, key=lambda entry: entry.player_id or ""):  # locks in one order
        if entry.player_id:
            mine = Rating.objects.select_for_update()
            rating, _is_new = mine.get_or_create(player_id=entry.player_id, game=game)
            entry.mu, entry.sigma, ratings[entry.player_id] = rating.mu, rating.sigma, rating
        else:
            mark = marks(game).get(entry.level, START)
            entry.mu, entry.sigma = USUAL_MU + (mark - START) / POINTS_PER_MU, MARK_SIGMA
    for player_id, rating in ratings.items():
        _move(rating, entries, player_id)
        rating.save()


def rate_again(player: Player) -> None:
    """After a merge: the games of both in their order, against the others as they then stood."""
    ratings: dict[str, Rating] = {}
    rated = player.entries.filter(result__rated=True).select_related("result")
    for result in dict.fromkeys(entry.result for entry in rated.order_by("result__finished")):
        rating = ratings.setdefault(result.game, Rating(player=player, game=result.game))
        _move(rating, list(result.entries.order_by("id")), player.id)
    player.ratings.all().delete()
    Rating.objects.bulk_create(ratings.values())


def after(own: Entry, entries: Sequence[Entry]) -> Rating:
    """The rating that this rated game left its player with."""
    assert own.mu is not None and own.sigma is not None
    rating = Rating(mu=own.mu, sigma=own.sigma)
    _move(rating, entries, own.player_id or "")
    return rating


def _move(rating: Rating, entries: Sequence[Entry], player_id: str) -> None:
    from openskill.models import PlackettLuce  # slow to import

    model = PlackettLuce(beta=BETA)
    own, *others = sorted(entries, key=lambda entry: entry.player_id != player_id)
    teams = [[model.rating(rating.mu, rating.sigma)]]
    teams += [[model.rating(other.mu, other.sigma)] for other in others]
    moved = model.rate(teams, ranks=[entry.place for entry in (own, *others)])[0][0]
    rating.mu, rating.sigma, rating.games = moved.mu, moved.sigma, rating.games + 1
