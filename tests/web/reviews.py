"""Short games with something to find in them, and their reviews."""

import spieltisch
from spieltisch.chesapeake.actions import Bid, Run
from spieltisch.core.values import EndGame
from spieltisch.web.review import analysis
from spieltisch.web.screens.chesapeake.lessons import story
from spieltisch.web.tables.loading import load
from spieltisch.web.tables.opening import HERE, open_game
from tests.web.tables import Browser


def sit_at(match, language="en", **fields):
    table = open_game(match, [HERE] * len(match.players), **fields)
    return Browser(language).use(table.host_token)


def review(browser, **state):
    return browser.look(tab="review", **state)["overlay"]


def finish(browser):
    review(browser)
    while tables := analysis.unfinished_tables():
        analysis.advance(load(tables[0]))
    return review(browser)


def salamanca(actions, names=("Ann", "Ben")):
    match, player = spieltisch.new("salamanca", names, seed=1), spieltisch.bot("random", seed=1)
    for _action in range(actions):
        match.play(player.choose(match.view(match.to_act)))
    return match


def stopped(match):
    match.play(EndGame())
    return match


def short_run():
    """The B&O runs only its 2-train, for $60 of $160."""
    match = story.after(132)
    match.play(Run(tuple(route for route in story.ACTIONS[132].routes if route.train == "2")))
    return match


def wild_bids():
    match = story.after(0)
    match.play(Bid("C-P", 500))
    match.play(Bid("CV", 590))
    return stopped(match)
