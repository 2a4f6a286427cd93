"""All that the built-in players know of Drako."""

NETWORK = ("afterstate_value", "tactical_value")
"""The architectures that its evaluator can have."""
