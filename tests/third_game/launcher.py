"""The `spieltisch` command with Tricks: python -m tests.third_game.launcher arena tricks ...

Worker processes import the main module again, and so register the game too.
"""

from spieltisch.catalog import register
from spieltisch.cli import main
from tests.third_game.game import LISTING

register(LISTING)

if __name__ == "__main__":
    main()
