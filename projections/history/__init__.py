"""The tree of entries, and the state at any of them."""
