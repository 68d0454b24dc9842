"""The replay page, and the assets that it shares with the served page."""
