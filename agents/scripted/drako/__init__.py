"""The script for Drako. Each choice scores what it gains at once, less the card that it costs."""

from tablesim.agents.scripted.drako.policy import act
from tablesim.agents.scripted.drako.weights import DEFAULTS, ScriptWeights
from tablesim.agents.scripted.script import Script

SCRIPT = Script(act, ScriptWeights, DEFAULTS)
