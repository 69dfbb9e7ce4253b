"""Actions, events and refusals in the reader's language. Importing this registers them."""

from spieltisch.salamanca.wording import phrases, refusals

__all__ = ["phrases", "refusals"]
