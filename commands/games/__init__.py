"""The rules and commands of each game, and its manifest."""
