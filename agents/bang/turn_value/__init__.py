"""`search_v1`'s small network, which says who is winning a game of BANG! between scripts."""

from pathlib import Path

from bangsim.state import State
from simcore.native import address_of, offset_of
from tablesim.agents.bang.turn_value.network import TurnValue, estimate, network_of
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.search.playout import Playouts

WEIGHTS = Path(__file__).with_name("value_v1.npz")
_HORIZON = 2


def end_playouts_early(playouts: Playouts) -> TurnValue:
    """Returns the network, which the caller must keep alive."""
    network = network_of(Checkpoint.load(WEIGHTS))
    playouts.value, playouts.model = estimate.address, address_of(network)
    playouts.turn_offset, playouts.horizon = offset_of(State, "turn"), _HORIZON
    return network
