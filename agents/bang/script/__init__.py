"""The scripted agent for BANG!. docs/built-in-agents.md says how it plays."""

from tablesim.agents.bang.script.guessing import guess_roles
from tablesim.agents.bang.script.policy import act
from tablesim.agents.bang.script.weights import DEFAULTS, ScriptWeights
from tablesim.agents.scripted.script import Script

SCRIPT = Script(act, ScriptWeights, DEFAULTS, guess_roles)
