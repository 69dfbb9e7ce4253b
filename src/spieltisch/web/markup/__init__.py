"""Making HTML from plain data. Nothing here knows a table or a game."""
