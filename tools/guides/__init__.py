"""The figures of the strategy guides."""
