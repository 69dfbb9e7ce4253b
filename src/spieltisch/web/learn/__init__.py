"""Lessons, played on the real screens."""
