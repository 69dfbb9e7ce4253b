"""18Chesapeake at a glance, beside the board. Its figures are the engine's own."""
