"""All that the built-in players know of Drako."""

NETWORK = ("afterstate_value", "tactical_value")
"""The architectures that its evaluator can have."""
VALUES_A_VIEW = True
"""Its evaluator's value reads only the decider's view, and holds at any decision."""
