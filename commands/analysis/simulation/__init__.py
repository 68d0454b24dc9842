"""Monte Carlo simulation of a fight, by its game's tactics and rules, with nothing stored."""
