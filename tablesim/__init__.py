"""A research simulator for two tabletop games. See `tablesim.experiments` and `tablesim.agents`."""

from simcore.inputs.errors import InputError

__version__ = "0.2.0"
__all__ = ["InputError", "__version__"]
