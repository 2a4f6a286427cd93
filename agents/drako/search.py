"""How Drako is searched."""

from tablesim.agents.drako.endgame import find_win, solve
from tablesim.agents.search.tuning import GuidedTuning, ScriptedTuning

SCRIPTED = ScriptedTuning(margin=0.7)
GUIDED = GuidedTuning(margin=0, window=8, trust=0.1, solver=solve)
DEEPENING = GuidedTuning(margin=0, window=20, trust=0.06, reach=0.5, solver=find_win)
