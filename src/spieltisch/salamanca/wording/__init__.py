"""Actions, events and refusals in the reader's language. Importing this registers them."""

from spieltisch.salamanca.wording import moves, phrases, refusals

__all__ = ["moves", "phrases", "refusals"]
