"""The fights in a file."""
