"""Open tables, invitations, results, ratings and seasons, and who may see them."""

from datetime import UTC, datetime
from itertools import pairwise

import pytest
from django.utils import timezone
from openskill.models import PlackettLuce

from spieltisch.web.alerts.models import PUSH, Channel, Letter
from spieltisch.web.club import ratings, results, seasons
from spieltisch.web.club.models import Entry, Rating, Result, Standing
from spieltisch.web.pages.occupants import level_names
from spieltisch.web.players.models import Player, new_id
from spieltisch.web.tables.models import Table
from tests.web.tables import Browser, join, move_on, new_table, party
from tests.web.test_players import code_of, leave, named

pytestmark = pytest.mark.django_db


def finish(browser):
    return move_on(browser.loaded, 10_000)


def keep(*seats, game="salamanca"):
    """A rated result. Each seat is a browser or a bot's level, the winner first."""
    entries = [
        Entry(level=seat, score=-n)
        if isinstance(seat, str)
        else Entry(player=seat.player, score=-n)
        for n, seat in enumerate(seats)
    ]
    results.keep(
        Result(game=game, name="Private party", rated=True, finished=timezone.now()), entries
    )


def rating(browser, game="salamanca"):
    return ratings.shown(Rating.objects.get(player=browser.player, game=game).mu)


def page_of(browser):
    return f"/club/players/{browser.player.id}"


def test_a_table_is_listed_only_by_choice_and_only_until_it_starts():
    stranger = Browser()
    new_table(ann := Browser(), ["open", "open"], title="Friday")
    assert "Friday" not in stranger.get("/").text + stranger.get("/club/").text
    ann.do("list", yes=True)
    assert ann.loaded.table.invitation in stranger.get("/").text
    assert "2 of 3 seats open" in stranger.get("/club/").text
    ben = join(Browser(), ann, "Ben")
    assert "Only the host" in ben.do("list", yes=False)["error"]
    ann.do("list", yes=False)
    assert "before its first guest" in ann.do("list", yes=True)["error"]
    Table.objects.update(listed=True)
    join(Browser(), ann, "Cleo")
    assert "Friday" not in stranger.get("/").text


def test_only_known_players_are_invited_and_they_accept_or_decline_at_home():
    ann, ben, cleo = party()
    Channel.objects.create(player=ben.player, service=PUSH)
    new_table(ann, ["open"])
    assert "with whom you have played" in ann.do("invite", player=named("Zed").player.id)["error"]
    for guest in ben, ben, cleo:
        ann.do("invite", player=guest.player.id)
    letter = Letter.objects.get()
    assert (letter.text, letter.path) == ("Ann invites you to a game of 18Chesapeake.", "/")
    assert "invites you" not in cleo.post(f"/club/decline/{ann.loaded.table.id}").text
    assert "Cleo has declined." in ann.look()["extras"]
    assert ann.loaded.table.invitation in ben.get("/").text
    assert "invites you" not in join(ben, ann, "Ben").get("/").text


def test_shuffled_seats_keep_each_name_with_its_occupant():
    ann, places = Browser(), set()
    while len(places) < 2:
        new_table(ann, ["easy", "open"], game="salamanca", name_1="Robby", shuffled=True)
        seats = {seat.name: seat for seat in ann.loaded.seats}
        assert (seats["Ann"].player, seats["Robby"].level) == (ann.player, "easy")
        places.add(seats["Ann"].number)
        assert Table.objects.count() < 30


@pytest.mark.parametrize(("occupants", "fields"), [(["open"], {"deal": 7}), (["here"], {})])
def test_a_rated_table_has_no_known_deal_and_no_shared_screen(occupants, fields):
    assert "A rated game" in new_table(Browser(), occupants, rated=True, **fields).text
    assert not Table.objects.exists()


def test_a_guest_agrees_to_a_rated_game_and_takes_one_seat():
    new_table(ann := Browser(), ["open"], rated=True, hints=True)
    invitation = f"/join/{ann.loaded.table.invitation}"
    assert (ann.loaded.table.hints, ann.loaded.table.move_hours) == (False, 72)
    assert "Agree and take a seat" in Browser().get(invitation).text
    assert "only one seat" in ann.post(invitation, {"name": "Twin", "seats_held": 1}).text
    assert "rated game" in ann.do("seat", seat=1, to="here")["error"]


def test_the_host_of_a_rated_game_cannot_change_its_course():
    ann, _ben = party(2, rated=True)
    for name, payload in [
        ("stop", {}),
        ("delete", {}),
        ("hints", {"yes": True}),
        ("time", {"hours": 0}),
        ("seat", {"seat": 1, "to": "easy"}),
        ("play_on", {"seat": 0, "to": "easy"}),
    ]:
        assert ann.do(name, **payload) == {"error": "That is not possible in a rated game."}


def test_a_running_rated_game_cannot_be_taken_to_where_the_computer_helps():
    ann, _ben = party(2, rated=True)
    table, api = ann.address, f"/api/tables/{ann.loaded.table.id}/record"
    for address in f"{table}download", f"{table}download?to=18xx", api:
        assert "rated game" in Browser().get(address).text
    assert ann.get("/me/download").json()["tables"][0]["saved_game"] is None
    ann.do("plan")
    assert "rated game" in ann.do("play_on", seat=0, to="easy")["error"]


def test_in_a_rated_game_a_slip_can_be_undone_but_not_after_a_bots_reply():
    new_table(ann := Browser(), ["easy"], rated=True)
    ann.move()
    assert "error" not in ann.do("undo")
    move_on(ann.loaded, 2)
    ann.look()
    assert "rated game" in ann.do("undo")["error"]


def test_whoever_leaves_a_rated_game_comes_last_and_the_result_outlives_the_table():
    ann, ben = party(2, game="salamanca", rated=True, title="Final")
    ben.do("leave", seat=1)
    scores = finish(ann).match.scores
    assert "rated game" in ann.do("undo", version=ann.loaded.table.version, confirmed=True)["error"]
    ann.do("delete")
    entries = Result.objects.get(table=None, name="Final").entries.order_by("id")
    assert [(e.place, e.score, e.has_left) for e in entries] == [
        (1, scores[0], False),
        (2, scores[1], True),
    ]
    assert rating(ben) < 1500 < rating(ann)
    assert "left the game" in ben.get(page_of(ben)).text
    result = Result(game="salamanca", finished=timezone.now())
    entries = [Entry(score=score) for score in (5, 9, 1, 1)]
    results.keep(result, entries, left=[1, 0])
    assert [entry.place for entry in entries] == [3, 4, 1, 1]


def test_whoever_deletes_their_player_in_a_rated_game_comes_last_and_counts_as_no_bot():
    ann, ben = party(2, game="salamanca", rated=True)
    leave(ben, "delete")
    finish(ann)
    assert Entry.objects.values_list("name", "level", "place").get(player=None) == ("", "", 2)


def test_an_unrated_result_moves_no_rating_and_goes_when_the_game_is_reopened():
    ann, ben = party(2)
    ann.do("stop")
    assert (Entry.objects.count(), Rating.objects.count(), Standing.objects.count()) == (2, 0, 0)
    ann.do("undo", confirmed=True)
    ben.look()
    ben.do("answer", yes=True)
    assert not Result.objects.exists()


def test_a_game_that_ended_before_there_were_results_gets_one():
    ann, _ben = party(2)
    ann.do("stop")
    Result.objects.all().delete()
    (table_id,) = results._without_result()
    for _process in "ab":
        results._keep_late(table_id)
    assert Result.objects.get().finished == ann.loaded.history.changed


def test_bots_are_fixed_marks_and_each_game_has_its_own_rating():
    ann, ben = named("Ann"), named("Ben")
    keep(ann, "easy")
    keep(ben, "expert")
    keep("expert", ann, game="18chesapeake")
    assert rating(ann, "18chesapeake") < 1500 < rating(ann) < rating(ben)
    marks = {ratings.shown(entry.mu) for entry in Entry.objects.filter(level="expert")}
    assert marks == {ratings.marks(game)["expert"] for game in ratings.WINS}
    assert not Standing.objects.exists()


@pytest.mark.parametrize("game", ratings.WINS)
def test_at_their_marks_the_model_expects_the_wins_that_the_bots_were_measured_to_have(game):
    model, marks = PlackettLuce(tau=0), ratings.marks(game)
    assert (list(marks), marks["normal"]) == (list(level_names(game)), ratings.START)

    def step(level, below, place):
        mus = [25 + (marks[each] - 1500) / 40 for each in (level, *[below] * 3)]
        teams = [[model.rating(mu, ratings.MARK_SIGMA)] for mu in mus]
        return model.rate(teams, ranks=[place, 2, 3, 4])[0][0].mu - mus[0]

    for below, level in pairwise(marks):
        # A winner gains in proportion to how unlikely it was, which among equals is 3 in 4.
        expected = 1 - 0.75 * step(level, below, 1) / step(below, below, 1)
        assert expected == pytest.approx(ratings.WINS[game][level], abs=0.03)


def test_a_season_is_a_quarter_with_a_point_for_each_person_left_behind():
    ann, ben, cleo = map(named, ("Ann", "Ben", "Cleo"))
    keep(ann, "hard", ben, cleo)
    keep(ben, ann)
    table = Standing.objects.order_by("player__name").values_list("points", "games", "wins")
    assert list(table) == [(2, 2, 1), (2, 2, 1), (0, 1, 0)]
    assert seasons.season_of(datetime(2027, 3, 31, 23, tzinfo=UTC)) == "2027-Q1"
    assert [seasons.beside("2027-Q1", step) for step in (-1, 1)] == ["2026-Q4", "2027-Q2"]
    assert ann.get("/club/?season=x").status_code == 404


def test_a_stranger_learns_only_what_a_player_has_made_public(settings):
    ann, ben, cleo, stranger = map(named, ("Ann", "Benedikt", "Cleopatra", "Zed"))
    keep(ann, ben)
    keep(ann, cleo, game="18chesapeake")
    assert page_of(ann) not in stranger.get("/club/").text
    assert stranger.get(page_of(ann)).status_code == 404
    shared = ben.get(page_of(ann)).text
    assert "only the games that you played together" in shared
    assert not any(word in shared for word in ("Cleopatra", "18Chesapeake<", str(rating(ann))))
    ann.post("/club/public", {"public": "yes"})
    for address in "/club/", page_of(ann):
        text = stranger.get(address).text
        assert page_of(ann) in text
        assert not any(
            word in text for word in ("Benedikt", "Cleopatra", "Private party", page_of(ben))
        )
    assert "Cleopatra" in ann.get(page_of(ann)).text
    Player.objects.update(is_member=True)
    settings.MEMBERS_ONLY = True
    assert "Benedikt" in stranger.get("/club/").text


def test_a_host_from_before_the_server_was_for_members_learns_no_members_name(settings):
    new_table(ann := Browser(), ["open"])
    Player.objects.create(name="Benedikt", is_member=True)
    settings.MEMBERS_ONLY = True
    assert ann.do("look") == {"error": "This server is for members only."}
    Player.objects.update(is_member=True)
    assert "Benedikt" in ann.look()["extras"]


def test_a_merge_gives_the_rating_of_one_who_had_played_all_the_games():
    laptop, phone, twin, ben = map(named, ("Ann", "Annie", "Twin", "Ben"))
    for player, level in (laptop, "hard"), (phone, "easy"):
        keep(player, level)
        keep(twin, level)
    phone.post("/sign-in", {"code": code_of(laptop), "how": "merge"})
    assert rating(laptop) == rating(twin)
    for player in laptop, twin:
        keep(player, ben)
    twin.post("/sign-in", {"code": code_of(laptop), "how": "merge"})
    assert Standing.objects.get(player=laptop.player).points == 2


def test_two_who_turn_out_to_be_one_keep_the_worse_place_and_no_points_off_each_other():
    ann, twin, ben = map(named, ("Ann", "Twin", "Ben"))
    keep(ann, twin)
    keep(ann, twin, ben)
    twin.post("/sign-in", {"code": code_of(ann), "how": "merge"})
    assert [entry.place for entry in ann.player.entries.all()] == [2, 2]
    assert ann.player.standings.values_list("points", "games", "wins").get() == (1, 1, 0)
    assert rating(ann) < 1500


def test_a_deleted_player_stays_in_others_results_without_a_name():
    ann, ben = named("Annabel"), named("Ben")
    keep(ann, ben)
    keep(ann, "easy")
    leave(ann, "delete")
    assert "A former player" in ben.get(page_of(ben)).text
    assert set(Entry.objects.values_list("name", flat=True)) == {""}
    assert (Result.objects.count(), Rating.objects.count()) == (1, 1)


def by_hand(ann, ben):
    return {
        "id": new_id(),
        "game": "salamanca",
        "day": "2025-05-01",
        "player_0": ann.player.id,
        "player_1": ben.player.id,
        "guest_2": "Gran",
        "score_0": "50",
        "score_1": "60",
        "score_2": "70",
    }


def test_a_result_by_hand_is_marked_unrated_stored_once_and_withdrawn_by_those_named(settings):
    ann, ben = party(2)
    sent, stranger = by_hand(ann, ben), named("Zed")
    Player.objects.update(is_member=True)
    settings.MEMBERS_ONLY = True
    for _sent_twice in range(2):
        assert "Entered by hand" in ann.post("/club/enter", sent).text
    assert list(Entry.objects.order_by("place").values_list("name", flat=True)) == [
        "Gran",
        "Ben",
        "Ann",
    ]
    assert not Rating.objects.exists()
    assert Standing.objects.get(player=ben.player, season="2025-Q2").points == 1
    stranger.post("/club/withdraw", {"result": sent["id"]})
    assert Result.objects.exists()
    ben.post("/club/withdraw", {"result": sent["id"]})
    assert (Result.objects.count(), Standing.objects.count()) == (0, 0)


def test_a_wrong_result_is_refused_with_the_reason_and_the_form_stays_filled():
    ann, ben = party(2)
    for wrong, reason in [
        ({"score_1": "1e9"}, "whole number"),
        ({"day": "2999-01-01"}, "Give the day"),
        ({"player_1": ann.player.id}, "named twice"),
        ({"player_1": named("Zed").player.id}, "needs a name"),
        ({"player_0": "", "guest_0": "Ann"}, "in which you played"),
    ]:
        text = ann.post("/club/enter", by_hand(ann, ben) | wrong).text
        assert reason in text
        assert 'value="Gran"' in text
    assert not Result.objects.exists()
