"""Looking back on a game: charts, a table by round, and where a better move was to be had."""
