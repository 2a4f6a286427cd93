"""All that the built-in players know of BANG!."""

NETWORK = "seat_policy"
"""The architecture of its evaluator."""
