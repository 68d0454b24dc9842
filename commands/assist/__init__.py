"""Help with entering lines: legal moves, completion, short forms, web forms, taps and previews."""
