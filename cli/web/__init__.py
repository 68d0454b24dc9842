"""The web pages, and the parts that they share."""
