"""The language of a fight: from typed text to commands, and back."""
