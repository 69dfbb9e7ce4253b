"""What a game's judge says of a position, and of a whole game."""
