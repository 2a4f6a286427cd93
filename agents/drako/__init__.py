"""All that the built-in players know of Drako."""

NETWORK = "afterstate_value"
"""The architecture of its evaluator."""
