"""What the club's pages show a reader, as plain data.

Somebody's name and results are for those who played with them, unless they have made them public
or all are members. It is SQL, so that a big club's pages cost little more than a small one's.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.conf import settings

from spieltisch.catalog import GAMES
from spieltisch.web.club import ratings
from spieltisch.web.database.queries import select
from spieltisch.web.pages.occupants import level_name, level_names
from spieltisch.web.players.models import Player

LEADERS = 10
MOST_LISTED = 2_000
RESULTS = 5
SEARCHED = 100
"""The latest results, among which the club's page looks for those that the reader may see."""

Row = dict[str, Any]


class Reader:
    def __init__(self, player: Player | None) -> None:
        self.id = player.id if player else ""
        self._sees = "(%s OR p.is_public OR p.id = %s)"
        self._values = settings.MEMBERS_ONLY, self.id

    def sees_all_of(self, player: Player) -> bool:
        return bool(settings.MEMBERS_ONLY or player.is_public or player.id == self.id)

    def leaders(self, game: str, most: int) -> list[Row]:
        """With the bots among them."""
        query = (
            "SELECT p.id, p.name, mu, games FROM club_rating r"
            " JOIN players_player p ON p.id = r.player_id"
            f" WHERE game = %s AND {self._sees} ORDER BY mu DESC LIMIT %s"
        )
        rows = [
            {"id": player, "name": name, **_rating(mu, games)}
            for player, name, mu, games in select(query, game, *self._values, most)
        ]
        marks, fixed = ratings.marks(game), {"id": "", "games": 0, "is_sure": True}
        rows += [
            {"name": name, "rating": marks.get(level, ratings.START), **fixed}
            for level, name in level_names(game).items()
        ]
        return sorted(rows, key=lambda row: -row["rating"])

    def standings(self, season: str, most: int) -> list[tuple[Any, ...]]:
        query = (
            "SELECT p.id, p.name, points, games, wins FROM club_standing s"
            " JOIN players_player p ON p.id = s.player_id"
            f" WHERE season = %s AND {self._sees} ORDER BY points DESC, games LIMIT %s"
        )
        return select(query, season, *self._values, most)

    def latest_results(self) -> list[Row]:
        query = (
            "SELECT id FROM"
            " (SELECT id, finished FROM club_result ORDER BY finished DESC LIMIT %s) r"
            " WHERE EXISTS (SELECT 1 FROM club_entry e JOIN players_player p ON p.id = e.player_id"
            f" WHERE e.result_id = r.id AND {self._sees}) ORDER BY finished DESC LIMIT %s"
        )
        return self._results(query, SEARCHED, *self._values, RESULTS)

    def results_of(self, player: Player, most: int) -> list[Row]:
        mine, values = self._entries_of(player)
        query = f"SELECT r.id {mine} ORDER BY finished DESC LIMIT %s"
        return self._results(query, *values, most)

    def record_of(self, player: Player) -> list[Row]:
        mine, values = self._entries_of(player)
        wins = "sum(CASE WHEN place = 1 THEN 1 ELSE 0 END)"
        query = f"SELECT game, count(*), {wins}, avg(place) {mine} GROUP BY game ORDER BY game"
        rated = "SELECT game, mu, games FROM club_rating WHERE player_id = %s"
        by_game = {game: _rating(mu, games) for game, mu, games in select(rated, player.id)}
        return [
            {
                "title": GAMES[game].rules.title,
                "games": games,
                "wins": won,
                "place": round(float(place), 1),
                "rating": by_game.get(game) if self.sees_all_of(player) else None,
            }
            for game, games, won, place in select(query, *values)
        ]

    def head_to_head(self, player: Player, most: int) -> list[tuple[Any, ...]]:
        """For each opponent an id, a name, and how often `player` was ahead, level and behind."""
        counts = ", ".join(
            f"sum(CASE WHEN e.place {sign} o.place THEN 1 ELSE 0 END)" for sign in "<=>"
        )
        mine, values = self._entries_of(player)
        query = (
            f"SELECT p.id, p.name, o.level, {counts} FROM (SELECT e.result_id, e.place {mine}) e"
            " JOIN club_entry o ON o.result_id = e.result_id"
            " LEFT JOIN players_player p ON p.id = o.player_id"
            f" WHERE o.level != '' OR (p.id != %s AND (%s OR {self._sees}))"
            " GROUP BY p.id, p.name, o.level ORDER BY count(*) DESC, p.name, o.level LIMIT %s"
        )
        took_part = player.id == self.id or not self.sees_all_of(player)
        rows = select(query, *values, player.id, took_part, *self._values, most)
        return [(other, name or level_name(level), *rest) for other, name, level, *rest in rows]

    def known_players(self) -> dict[str, str]:
        """Names by id: those with whom the reader has sat at a table, and fellow members."""
        query = (
            "SELECT id, name FROM players_player WHERE id != %s AND name != '' AND ("
            "(%s AND is_member) OR id IN ("
            "SELECT o.player_id FROM club_entry e JOIN club_entry o USING (result_id)"
            " WHERE e.player_id = %s UNION"
            " SELECT o.player_id FROM tables_seat s JOIN tables_seat o USING (table_id)"
            " WHERE s.player_id = %s)) ORDER BY lower(name) LIMIT %s"
        )
        return dict(select(query, self.id, settings.MEMBERS_ONLY, self.id, self.id, MOST_LISTED))

    def _entries_of(self, player: Player) -> tuple[str, Sequence[object]]:
        query = "FROM club_entry e JOIN club_result r ON r.id = e.result_id WHERE e.player_id = %s"
        if self.sees_all_of(player):
            return query, [player.id]
        shared = " AND e.result_id IN (SELECT result_id FROM club_entry WHERE player_id = %s)"
        return query + shared, [player.id, self.id]

    def _results(self, chosen: str, *values: object) -> list[Row]:
        query = (
            "SELECT r.id, r.table_id, r.game, r.name, r.finished, r.rated, r.by_hand, p.id,"
            " coalesce(p.name, e.name), p.is_public, e.level, e.place, e.score, e.has_left"
            " FROM club_result r JOIN club_entry e ON e.result_id = r.id"
            " LEFT JOIN players_player p ON p.id = e.player_id"
            f" WHERE r.id IN ({chosen}) ORDER BY r.finished DESC, r.id, e.place, e.id"
        )
        entries = defaultdict(list)
        for row in select(query, *values):
            entries[row[:7]].append(row[7:])
        return [self._result(result, seats) for result, seats in entries.items()]

    def _result(self, result: tuple[Any, ...], entries: list[tuple[Any, ...]]) -> Row:
        result_id, table_id, game, title, finished, rated, by_hand = result
        took_part = any(player == self.id for player, *_rest in entries)
        sees_all = took_part or settings.MEMBERS_ONLY
        return {
            "id": result_id,
            "table": sees_all and table_id,  # its page has every name
            "game": GAMES[game].rules.title,
            "name": title if sees_all else "",
            "day": finished.date(),
            "rated": rated,
            "by_hand": by_hand,
            "may_withdraw": by_hand and took_part,
            "entries": [
                (place, player, level_name(level) if level else name, score, has_left)
                if sees_all or is_public or level
                else (place, None, None, None, False)
                for player, name, is_public, level, place, score, has_left in entries
            ],
        }


def _rating(mu: float, games: int) -> Row:
    is_sure = games >= ratings.PROVISIONAL_GAMES
    return {"rating": ratings.shown(mu), "games": games, "is_sure": is_sure}
