"""The agent `scripted`. `scripted:name=value:name=value` changes its weights."""

import math

from simcore.game import Game
from simcore.inputs.errors import InputError, known_id, shown
from simcore.play.policy import Policy
from simcore.setup import Setup
from tablesim.agents.base import CompiledAgent
from tablesim.agents.scripted.script import Script
from tablesim.games import needed_part

_LARGEST_WEIGHT = 1e6


def script_for(game: Game) -> Script:
    script: Script = needed_part(game, "agents.script:SCRIPT", "script; name the agent random")
    return script


def _weight(setting: str) -> tuple[str, float]:
    name, _, text = setting.partition("=")
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not abs(value) <= _LARGEST_WEIGHT:
        raise InputError(f"scripted takes NAME=NUMBER, of at most a million, not {shown(setting)}")
    return name, value


class ScriptedAgent(CompiledAgent):
    def __init__(self, argument: str = "") -> None:
        self.name = f"scripted_v1:{argument}".rstrip(":")
        self._changes = dict(map(_weight, filter(None, argument.split(":"))))

    def make_policy(self, setup: Setup) -> Policy:
        script = script_for(setup.game)
        weights = dict(script.defaults)
        for name, value in self._changes.items():
            weights[known_id("weight", name, script.defaults)] = value
        return Policy(script.act, script.weights(**weights))
