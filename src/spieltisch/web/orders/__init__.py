"""Standing orders at an 18Chesapeake table. Only the seat that gave one ever sees it."""
