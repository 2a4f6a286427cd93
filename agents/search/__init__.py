"""`search`: information-set Monte Carlo search, written once for any game."""
