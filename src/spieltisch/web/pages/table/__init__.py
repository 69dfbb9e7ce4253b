"""The table page, of a game, a plan or a lesson."""
