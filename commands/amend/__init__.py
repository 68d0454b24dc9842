"""Amending an old entry, and replaying the later ones with the same dice."""
