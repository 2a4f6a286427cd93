"""The scripted agent for BANG!. docs/built-in-agents.md says how it plays."""

from tablesim.agents.scripted.bang.guessing import guess_roles
from tablesim.agents.scripted.bang.policy import act
from tablesim.agents.scripted.bang.weights import DEFAULTS, ScriptWeights
from tablesim.agents.scripted.script import Script

SCRIPT = Script(act, ScriptWeights, DEFAULTS, guess_roles)
