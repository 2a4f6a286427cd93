"""Drako's evaluator: a value network on afterstates."""

from drakosim.state import State
from simcore.native import address_of, at, offset_of, size_of
from simcore.play.policy import Policy
from tablesim.agents.drako.endgame import find_win
from tablesim.agents.drako.neural import afterstates, lookahead
from tablesim.agents.drako.neural.network import DrakoModel, model_of
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.neural.evaluator import Evaluator, act


def evaluator_of(checkpoint: Checkpoint) -> Evaluator:
    model = model_of(checkpoint)
    model.survey = afterstates.survey_afterstates.address
    evaluator = Evaluator(
        model=address_of(model),
        prior=afterstates.prior.address,
        value=afterstates.value.address,
        simulate=lookahead.act_at_once.address if model.is_tactical else 0,
        is_partial=model.is_tactical,
        turn_offset=offset_of(State, "turn"),
    )
    vars(evaluator)["keeps"] = model
    return evaluator


def policy_of(evaluator: Evaluator) -> Policy:
    model = at(DrakoModel, evaluator.model)
    if evaluator.temperature or not model.is_tactical:
        return Policy(act, evaluator)
    model.find_win = find_win.address
    return Policy(lookahead.act, evaluator, memory_size=size_of(lookahead.Intention))
