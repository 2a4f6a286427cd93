"""One readable game for each ruleset. `python -m tests.battery.test_playthroughs` rewrites them."""

from pathlib import Path

import pytest

from simcore.display.language import Language
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.games import game_named

GAMES = {
    "bang-basic": ("bang", {"num_players": 5}),
    "bang-full": ("bang", {"ruleset": "full"}),
    "drako": ("drako", {}),
    "leduc": ("leduc", {}),
}


def golden(name):
    return Path(__file__).parent / "playthroughs" / f"{name}.txt"


def playthrough(name):
    game, options = GAMES[name]
    match, agent = Match(Setup(game_named(game), options), seed=83), make_agent("random")
    names, lines, told = match.setup.action_names, [], 0
    while True:
        news = match.setup.display.sentences(match.log()[told:], Language.ENGLISH)
        lines += [sentence.text for sentence in news]
        told = match.num_events
        if match.over:
            return "\n".join(lines) + "\n"
        action, legal = agent.decide(match), " ".join(names[each] for each in match.legal)
        lines.append(
            f"    {match.setup.agent_names[match.decider]} picks {names[action]} of: {legal}"
        )
        match.step(action)


@pytest.mark.parametrize("name", GAMES)
def test_the_game_is_played_as_recorded(name):
    assert playthrough(name) == golden(name).read_text(encoding="utf-8")


if __name__ == "__main__":
    for name in GAMES:
        golden(name).write_text(playthrough(name), encoding="utf-8")
