"""What may be done: the engine, the notation, dice, and the rules of each game."""
