"""Playing a fight on many times, by its game's tactics and rules, with nothing stored."""
