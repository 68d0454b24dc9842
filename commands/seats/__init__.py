"""Seats at a served fight, and what each may see and send."""
