"""Salamanca at the table."""
