"""`random`: any legal action, with equal chances."""

from simcore.inputs.errors import InputError
from simcore.native import Entry
from simcore.play.policy import Policy
from simcore.setup import Setup
from simcore.state import Legal, random_action
from simcore.streams import Stream
from tablesim.agents.base import CompiledAgent


@Entry
def act(view: int, legal: Legal, parameters: int, memory: int, stream: Stream) -> int:
    return random_action(legal, stream)


class RandomAgent(CompiledAgent):
    name = "random_v1"

    def __init__(self, argument: str = "") -> None:
        if argument:
            raise InputError(f"the agent random takes no argument, not {argument!r}")

    def make_policy(self, setup: Setup) -> Policy:
        return Policy(act, looks=False, is_random=True)
