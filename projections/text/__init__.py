"""Sentences, narration and write-ups."""
