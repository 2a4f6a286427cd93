"""How BANG! is searched."""

from tablesim.agents.bang.turn_value import end_playouts_early
from tablesim.agents.search.tuning import GuidedTuning, ScriptedTuning

SCRIPTED = ScriptedTuning(margin=0.5, end_early=end_playouts_early)
GUIDED = GuidedTuning(margin=0.3, window=12, trust=0.03)
DEEPENING = GuidedTuning(margin=0, window=12, trust=0.02, reach=1)
