"""Plumbing for requests of every kind: errors, limits, threads, cookies and links."""
