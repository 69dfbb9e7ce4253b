"""Puzzles and strategy guides, for those who have no games of their own yet."""
