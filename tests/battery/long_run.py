"""The long audit: `python -m tests.battery.long_run GAME GAMES`. See docs/contributing.md."""

import os
import sys
import time
from collections import Counter

os.environ["NUMBA_BOUNDSCHECK"] = "1"

from hypothesis import HealthCheck, Phase, given, seed, settings

from simcore.setup import Setup
from tablesim.games import game_named
from tests.battery.audit import audit, auditor
from tests.battery.strategies import setups

GAMES_A_SETUP = 1000


def default_setups(game):
    if game != "bang":
        return [Setup(game_named(game), {})]
    return [
        Setup(game_named(game), {"ruleset": ruleset, "num_players": players})
        for ruleset in ("basic", "full")
        for players in range(4, 9)
    ]


def long_run(game, games, branching=64):
    """Half of the games have default options, and half have drawn options and positions."""
    defaults, counts = default_setups(game), Counter()
    for setup in defaults:
        counts.update(audit(setup, 0, games // 2 // len(defaults), branching))
    assert counts["truncated"] == 0, "a game with default options was truncated"
    rules = auditor(game_named(game))
    subjects = [name for name in rules.subjects(defaults[-1]) if name not in rules.WITHOUT_EFFECT]
    effects = {name: counts[name] for name in subjects}
    assert all(effects.values()), effects

    @seed(0)
    @settings(
        max_examples=games // 2 // GAMES_A_SETUP,
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    @given(setups(game))
    def vary(setup):
        counts.update(audit(setup, counts["games"], GAMES_A_SETUP, branching), setups=1)

    vary()
    return counts, effects


if __name__ == "__main__":
    counts, effects = long_run(sys.argv[1], int(sys.argv[2]))
    for name, times in sorted(effects.items(), key=lambda item: item[1]):
        print(f"{times:>14,} {name}")
    print(
        f"No violation in {counts['games']:,} games, {counts['decisions']:,} decisions and "
        f"{counts['setups']:,} drawn setups, in {time.process_time():.0f} s of CPU time."
    )
