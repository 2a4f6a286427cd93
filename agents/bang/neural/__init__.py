"""BANG!'s evaluator: a policy network on a seat's view, and a value network on a whole table."""

from bangsim.state import State
from simcore.native import address_of, offset_of
from tablesim.agents.bang.neural import hands, model
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.neural.evaluator import Evaluator


def evaluator_of(checkpoint: Checkpoint) -> Evaluator:
    networks = model.model_of(checkpoint)
    evaluator = Evaluator(
        model=address_of(networks),
        prior=model.prior.address,
        value=model.value.address,
        guess_roles=model.guess_roles.address,
        guess_hands=hands.guess_hands.address if networks.is_tactical else 0,
        turn_offset=offset_of(State, "turn"),
    )
    vars(evaluator)["keeps"] = networks
    return evaluator
