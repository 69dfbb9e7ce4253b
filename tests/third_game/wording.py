"""Importing this registers the game's words, which are English only."""

from spieltisch.core.refusals import sentence
from spieltisch.core.values import phrase
from tests.third_game.rules import Dealt, GameEnded, Play, Played, Reason, TrickWon

sentence.register(Reason, lambda reason, facts: "You do not hold that card.")
phrase.register(Play, lambda play, players: f"play the {play.card}")
phrase.register(Dealt, lambda dealt, players: f"{players[dealt.seat]} is dealt {dealt.cards}")
phrase.register(Played, lambda played, players: f"{players[played.seat]} plays the {played.card}")
phrase.register(TrickWon, lambda won, players: f"{players[won.seat]} wins {won.points} points")
phrase.register(GameEnded, lambda ended, players: "The game ends")
