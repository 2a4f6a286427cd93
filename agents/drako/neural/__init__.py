"""Drako's evaluator: a value network on afterstates."""

from drakosim.state import State
from simcore.native import address_of, offset_of
from tablesim.agents.drako.neural import afterstates
from tablesim.agents.drako.neural.network import model_of
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.neural.evaluator import Evaluator


def evaluator_of(checkpoint: Checkpoint) -> Evaluator:
    model = model_of(checkpoint)
    model.survey = afterstates.survey_afterstates.address
    evaluator = Evaluator(
        model=address_of(model),
        prior=afterstates.prior.address,
        value=afterstates.value.address,
        turn_offset=offset_of(State, "turn"),
    )
    vars(evaluator)["keeps"] = model
    return evaluator
