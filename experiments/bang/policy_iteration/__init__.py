"""BANG!'s policy and value networks, which improve one another in self-play."""
