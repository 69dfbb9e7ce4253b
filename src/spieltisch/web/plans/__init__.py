"""The analysis board: a private copy of a game, with variations and the computer's help."""
