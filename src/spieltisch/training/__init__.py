"""Training a game's judge by self-play, one generation after another."""
