"""A compiled player, as the play loop sees it."""

from dataclasses import dataclass

from simcore.native import Entry, Record, address_of


@dataclass(frozen=True)
class Policy:
    """`act(view, legal, parameters, memory, stream) -> action`, with what it needs.

    `memory` is `memory_size` bytes for each game and seat, zero at the deal. `stream` is that
    seat's own. `parameters` is shared by all threads, so `act` only reads it.
    """

    act: Entry
    parameters: Record | None = None
    memory_size: int = 0
    looks: bool = True
    """False spares the cost of the view, whose address is then 0."""
    is_random: bool = False
    """`act` is `random_action`, which the play loop then spares the call by address."""
    keeps: tuple[object, ...] = ()
    """Whatever `parameters` holds the address of, so that it stays alive."""

    @property
    def parameters_address(self) -> int:
        return 0 if self.parameters is None else address_of(self.parameters)
