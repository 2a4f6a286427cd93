"""Whole games of the scripted BANG! agent, and its guesses at roles."""

import itertools
import random
from collections import Counter

import numpy as np
import pytest

from bangsim.content.cards import GREEN, Card
from bangsim.content.characters import Character, Role
from bangsim.content.event_cards import EventCard
from bangsim.game import GAME
from bangsim.rules.engine import QUESTIONS
from bangsim.state import Step
from simcore.native import NOBODY, has
from simcore.play.match import Match
from simcore.setup import Setup
from simcore.state import TRUNCATED
from tablesim.agents import make_agent
from tablesim.agents.bang.script import SCRIPT
from tablesim.agents.bang.script.evidence import Deeds, read_deeds
from tablesim.agents.bang.script.policy import CHOICES
from tablesim.experiments.runs.play.job import Job

pytestmark = pytest.mark.filterwarnings("ignore:the option .* does nothing")
WEIGHTS = SCRIPT.weights(**SCRIPT.defaults)
SCRIPTED = make_agent("scripted")


def play(agents, games, **options):
    """The runner raises at an illegal answer."""
    return Job.of("bang", agents, 0, options).play(0, games)


def varied_options(rng):
    players = rng.randint(4, 8)
    enemies = rng.randint(1, players - 1)
    cima = rng.randint(0, enemies)
    return {
        "num_players": players,
        "ruleset": rng.choice(["basic", "full", "full"]),
        "role_counts": {"zeon": players - 1 - enemies, "federation": enemies - cima, "cima": cima},
        "reveal_roles": rng.choice(["none", "none", "team", "all"]),
        "nuke_ranks": rng.sample(range(1, 14), rng.randint(0, 13)),
        "nuke_damage": rng.choice([0, 1, 3, 20]),
        "bounty": rng.choice([0, 3, 20]),
        "colony_bonus": rng.choice([0, 1, 8]),
        "point_blank_is_gun": rng.random() < 0.5,
        "self_attack": rng.random() < 0.5,
        "shuffle_faces": rng.random() < 0.5,
        "card_counts": {id: rng.choice([0, 1, 9]) for id in rng.sample(Card.ids()[1:], 3)},
        "event_counts": {rng.choice(EventCard.ids()): rng.choice([0, 5])},
        "character_life": {rng.choice(Character.ids()): rng.choice([1, 12])},
    }


def test_every_question_has_an_answer():
    assert set(CHOICES) == set(QUESTIONS)


def test_under_varied_options_it_plays_legally_and_to_the_end():
    rng = random.Random(0)
    for _ in range(100):
        options = varied_options(rng)
        assert TRUNCATED not in play("scripted", 100, **options)["outcome"], options


@pytest.mark.parametrize("character", Character.ids())
def test_a_table_of_one_character_comes_to_an_end(character):
    rows = play("scripted", 100, num_players=4, advanced_cards=True, characters=[character] * 4)
    assert TRUNCATED not in rows["outcome"]


def test_any_weights_give_legal_answers():
    rng = random.Random(1)
    for _ in range(40):
        values = [rng.choice([-1e6, -1, 0, 0.5, 1e6]) for _ in SCRIPT.defaults]
        agent = ":".join(["scripted", *map("{}={}".format, SCRIPT.defaults, values)])
        assert len(play(agent, 20, max_decisions=500, **varied_options(rng))) == 20


@pytest.mark.parametrize("ruleset", ["basic", "full"])
def test_it_beats_a_random_seat_in_every_role(ruleset):
    both = [
        play(agents, 3000, ruleset=ruleset) for agents in ("random", "random,player_0=scripted")
    ]
    gain = (both[1]["winners"] & 1).astype(int) - (both[0]["winners"] & 1)
    for role in Role:
        assert gain[both[0]["roles"][:, 0] == role].mean() > 0.1, role


def test_every_card_and_every_optional_ability_is_used():
    setup, used = Setup(GAME, {"ruleset": "full"}, None), set()
    for number in range(300):
        match = Match(setup, 0, number)
        while not match.over:
            action = SCRIPTED.decide(match)
            step = Step(match.table.pending.now.step)
            if (name := setup.action_names[action]) == "ability" and step != Step.TITANS:
                used.add(Character(match.table.seats[match.decider].ability).id)
            elif step in (Step.PLAY, Step.DODGE, Step.RESCUE):
                used.add(name)
            match.step(action)
    green = [kind.id for kind in Card if has(GREEN, kind)]
    assert used >= {f"card:{id}" for id in Card.ids()} | {f"table:{id}" for id in green}
    assert used >= {"layzner", "bask", "lucette", "seabook", "zechs", "heero", "haro", "kira"}


def test_deeds_are_added_up_for_every_seat_and_count():
    game, deeds = GAME.table(), Deeds()
    game.core.seats = 8
    game.seats[3].harmed[:] = [0, 255, 0, 0, 200, 0, 1, 255]
    game.seats[3].helped[:] = [1, 255, 0, 0, 199, 0, 0, 252]
    read_deeds(game, 3, 1 << 7 | 1 << 1, deeds)
    assert (deeds.harms_colony, deeds.harms_suspects, deeds.harms_others) == (-1 / 2, 3 / 4, 2 / 3)


def views(options, games, every):
    """The decider's view now and then, with the match."""
    setup, ticks = Setup(GAME, options, None), itertools.count()
    for number in range(games):
        match = Match(setup, 0, number)
        while not match.over:
            if next(ticks) % every == 0:
                yield match, match.view(match.decider)
            match.step(SCRIPTED.decide(match))


def guess(match, view):
    guessed = view.copy()
    SCRIPT.guess_roles(guessed, WEIGHTS, match.stream(0))
    return list(guessed.core.roles)[: view.core.seats]


def test_a_guess_keeps_the_known_roles_and_the_counts():
    rng = random.Random(2)
    for _ in range(40):
        for match, view in views(varied_options(rng), 1, 10):
            roles = guess(match, view)
            assert Counter(roles) == Counter(list(match.core.roles)[: len(roles)])
            assert all(
                seen in (NOBODY, role) for seen, role in zip(view.core.roles, roles, strict=False)
            )


def test_without_evidence_every_deal_is_as_likely():
    match = Match(Setup(GAME, {"num_players": 5, "character_pool": ["none"]}, None), 0)
    view = match.view(match.decider)
    deals = Counter(tuple(guess(match, view)) for _ in range(6000))
    assert len(deals) == 12
    assert all(400 < count < 600 for count in deals.values())


def test_guesses_are_calibrated_on_scripted_games():
    stated, true = [], []
    for match, view in views({"ruleset": "full"}, 250, 41):
        guesses = np.array([guess(match, view) for _ in range(40)])
        for seat, role in itertools.product(range(7), (Role.ZEON, Role.FEDERATION, Role.CIMA)):
            if view.core.roles[seat] == NOBODY:
                stated.append(np.mean(guesses[:, seat] == role))
                true.append(match.core.roles[seat] == role)
    stated, true = np.array(stated), np.array(true)
    bins = np.minimum(stated * 5, 4).astype(int)
    for each in range(5):
        assert stated[bins == each].mean() == pytest.approx(true[bins == each].mean(), abs=0.08)
    assert np.mean((stated - true) ** 2) < 0.7 * true.var()
