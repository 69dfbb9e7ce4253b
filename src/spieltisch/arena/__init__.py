"""Bots against each other, many games at a time."""
