"""Checking a log's hashes and commitments. It runs no rule, and needs no game."""
