"""18Chesapeake, with Off the Rails. Rule numbers are those of the rules page."""
