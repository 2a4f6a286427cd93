"""`openspiel_ismcts:N`: OpenSpiel's Python ISMCTS bot with random rollouts, as an outside opponent.

OpenSpiel's C++ bot of that name crashes on games written in Python.
"""

import hashlib
from collections.abc import Sequence

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from simcore.inputs.errors import whole_number
from tablesim.agents.base import Decisions, PythonAgent
from tablesim.agents.openspiel.games import SpielGame, SpielState

_EXPLORATION = 1.4


class _Bot(ismcts.ISMCTSBot):  # type: ignore[misc]
    def get_state_key(self, state: SpielState) -> tuple[int, bytes]:
        """This version of the agent joins states that differ only in choices that left no trace."""
        seat = state.current_player()
        return seat, hashlib.sha256(
            state.seen_by(seat) + state.observation(seat).tobytes()
        ).digest()


class IsmctsAgent(PythonAgent):
    def __init__(self, argument: str = "") -> None:
        given = int(argument) if argument.isdecimal() and len(argument) < 20 else argument or 100
        self.iterations = whole_number("the iterations of openspiel_ismcts", given, 2, 10**6)
        self.name = f"openspiel_ismcts_v1:{self.iterations}"

    def choose(self, decisions: Decisions) -> Sequence[int]:
        game = SpielGame(decisions.setup, {})
        return [
            self._search(game, decisions.view_of(row), context.rng)
            for row, context in enumerate(decisions.contexts)
        ]

    def _search(self, game: SpielGame, view: object, rng: np.random.Generator) -> int:
        legacy = np.random.RandomState(rng.integers(2**32))
        evaluator = mcts.RandomRolloutEvaluator(1, legacy)
        bot = _Bot(game, evaluator, _EXPLORATION, self.iterations, random_state=legacy)
        # The bot's own resampler draws from an unseeded generator.
        bot.set_resampler(lambda *_: game.state_from(view, int(rng.integers(2**63))))
        return int(bot.step(game.state_from(view, 0)))
