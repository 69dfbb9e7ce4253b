"""Tricks, a game that exists only here, to show that a game is a folder and a registration."""
