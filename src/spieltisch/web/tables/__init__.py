"""Storing tables, and the one way to change them."""
