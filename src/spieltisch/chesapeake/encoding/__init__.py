"""18Chesapeake's actions and views as numbers. docs/environments.md describes them."""
