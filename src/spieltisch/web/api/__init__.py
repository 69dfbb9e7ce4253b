"""The JSON API; docs/api.md describes it. Its routes and fields are public."""
