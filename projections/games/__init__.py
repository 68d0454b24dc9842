"""The state of each game, and how its fights are shown."""
