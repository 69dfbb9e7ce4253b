"""Judging tiles and stations."""
