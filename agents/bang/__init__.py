"""All that the built-in players know of BANG!."""

NETWORK = ("seat_policy", "tactical_policy")
"""The architectures that its evaluator can have."""
