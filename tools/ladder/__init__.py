"""`make ladder`: how strong, quick and sound the bots are, beside the figures they must reach."""
