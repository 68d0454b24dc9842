"""Exact odds, explanations, what-if house rules and simulation."""
