"""Helpers for text that know nothing of a fight: numbers, lists, spelling and JSON."""
