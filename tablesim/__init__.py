"""A research simulator for two tabletop games. See `tablesim.experiments` and `tablesim.agents`."""

__version__ = "0.1.0"
__all__ = ["__version__"]
