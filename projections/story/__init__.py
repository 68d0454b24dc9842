"""The narration of a write-up: from what the games say happened, to sentences."""
