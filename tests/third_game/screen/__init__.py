"""Tricks in the browser, with only the parts that a screen must have."""
