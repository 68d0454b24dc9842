"""Judging a command, resolving what it sets off, and appending its entry."""
