"""The puzzles that come with each game."""
