"""How Drako is searched."""

from tablesim.agents.drako.endgame import solve
from tablesim.agents.search.tuning import GuidedTuning, ScriptedTuning

SCRIPTED = ScriptedTuning(margin=0.7)
GUIDED = GuidedTuning(margin=0, window=8, trust=0.1, solver=solve)
