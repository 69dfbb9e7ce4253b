"""Salamanca, by Stefan Dorra. S1 to S44 are the numbers of its rules."""
