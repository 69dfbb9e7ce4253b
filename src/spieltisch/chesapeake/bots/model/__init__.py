"""A model of the game's money without its map, quick enough to play to the end many times.

The habits that every player follows in it are also `normal`'s way with money.
"""
