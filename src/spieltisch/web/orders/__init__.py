"""Standing orders, for a game that has them. Only the seat that gave one ever sees it."""
