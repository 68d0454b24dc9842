"""What a game declares about its events and state, so that shared code can show them."""
