"""Checking a log against the rules, by writing each of its entries again."""
