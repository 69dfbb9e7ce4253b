"""Actions, events and refusals in the reader's language. Importing a module registers it."""

from spieltisch.chesapeake.wording import actions, events, refusals

__all__ = ["actions", "events", "refusals"]
