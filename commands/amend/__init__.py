"""Correcting an old entry, and playing the later ones again with the same dice."""
