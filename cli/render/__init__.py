"""Terminal output that the commands and the prompt share."""
