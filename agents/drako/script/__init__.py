"""The script for Drako. Each choice scores what it gains at once, less the card that it costs."""

from tablesim.agents.drako.script.policy import act
from tablesim.agents.drako.script.weights import DEFAULTS, ScriptWeights
from tablesim.agents.scripted.script import Script

SCRIPT = Script(act, ScriptWeights, DEFAULTS)
