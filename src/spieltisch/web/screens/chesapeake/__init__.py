"""18Chesapeake on the table page."""
