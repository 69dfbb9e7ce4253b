"""A busy server, measured on loopback: `make load`. docs/hosting.md has the figures."""
