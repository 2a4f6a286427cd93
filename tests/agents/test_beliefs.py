import numpy as np
import pytest

from simcore.inputs.errors import InputError
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.agents.bang.beliefs import beliefs_of, prior, role_chances
from tablesim.agents.bang.script.evidence import Evidence, survey
from tablesim.agents.bang.script.guessing import deal_by_odds
from tablesim.games import game_named


def start(**options):
    return Match(Setup(game_named("bang"), options), 0)


def test_the_prior_is_the_share_of_each_hidden_role():
    view = start(roles=["colony", *[None] * 6]).view(0)
    assert prior(view) == pytest.approx(np.array([[1, 0, 0, 0], *[[0, 2 / 6, 3 / 6, 1 / 6]] * 6]))


def test_roles_that_are_all_known_are_certain():
    match = start(reveal_roles="all")
    assert prior(match.view(0)).tolist() == np.eye(4)[list(match.core.roles)[:7]].tolist()


def test_the_chances_are_those_of_the_deals_that_search_draws():
    match, evidence = start(num_players=5), Evidence()
    view, counts = match.view(match.decider), np.zeros((5, 4))
    survey(view, evidence)
    for seat in range(5):
        evidence.federation_odds[seat], evidence.cima_odds[seat] = 3.0**seat, 5 - seat
    chances = role_chances(view, evidence)
    for _ in range(2000):
        deal_by_odds(view, evidence, match.stream(0))
        counts[range(5), list(view.core.roles)[:5]] += 1
    assert counts / 2000 == pytest.approx(chances, abs=0.04)
    assert chances.sum(axis=0) == pytest.approx([1, 1, 2, 1])


@pytest.mark.parametrize("agent", ["scripted", "neural_v2"])
def test_beliefs_fit_the_role_counts_and_favour_the_truth(agent):
    setup, player, gains = start().setup, make_agent("scripted"), []
    beliefs = beliefs_of(make_agent(agent), setup)
    for number in range(20):
        match = Match(setup, 1, number)
        while not match.over and len(match.actions) < 70:
            match.step(player.decide(match))
        if not match.over:
            view, truth = match.view(match.decider), (range(7), list(match.core.roles)[:7])
            assert beliefs(view).sum(axis=0) == pytest.approx([1, 2, 3, 1])
            gains.append(np.log(beliefs(view)[truth] / prior(view)[truth]).sum())
    assert np.mean(gains) > 0.3


def test_an_agent_without_beliefs_is_refused():
    with pytest.raises(InputError, match="random_v1 has no beliefs"):
        beliefs_of(make_agent("random"), start().setup)
