"""Help with typing: legal moves, completion and short forms."""
