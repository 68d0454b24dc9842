"""Importing and exporting fights."""
