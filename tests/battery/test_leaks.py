"""Nothing that a seat is given depends on what it cannot know."""

import random
from collections import Counter

import numpy as np
import pytest

import bangsim
from bangsim.content.cards import Card
from bangsim.content.random_rows import random_designs
from bangsim.rules.engine import QUESTIONS
from bangsim.state import Step as BangStep
from drakosim.state import Step as DrakoStep
from simcore.native import members
from tests.bangsim.later import ABILITIES, EVERYTHING
from tests.battery.audit import auditor
from tests.support import every_game

RARE = ["loran", "delaz", "seabook", "scirocco", "keith", "lucette", "master_asia", "garahau"]
DRAWN = random_designs(np.random.default_rng(0))
TABLES = {
    "bang": [
        {"ruleset": "full", "num_players": 8, "characters": RARE},
        {"ruleset": "full", "characters": ["lacus", "haro", "zechs", "kira", "delaz", "delaz"]},
        {"ruleset": "full", "shuffle_faces": True, "reveal_roles": "team", "num_players": 5},
        {"ruleset": "full", "card_counts": {"rescue": 6}, "characters": ["gato", "bask", "monsha"]},
        EVERYTHING,
        ABILITIES,
        {"character_pool": list(DRAWN["new_characters"])} | DRAWN,
    ],
    "drako": [{"mulligan": True, "free_setup": True}, {"hand_limit": 4}],
    "leduc": [{}] * 30,
}


def decisions(package, game, seeds):
    """An env at each decision of some random games."""
    for seed in range(seeds):
        env = package.env(render_mode="ansi", **TABLES[game][seed % len(TABLES[game])])
        env.reset(seed=seed)
        rng = random.Random(seed)
        while not env.match.over:
            yield env
            env.step(rng.choice(env.match.legal))


def step_of(env):
    if not hasattr(env.match.table, "pending"):
        return env.match.table.table.round
    pending = env.match.table.pending
    return BangStep(pending.now.step) if hasattr(pending, "now") else DrakoStep(pending.step)


def seen_by(env, agent):
    seen = env.observe(agent)
    arrays = [seen[key].tobytes() for key in seen]
    return arrays, env.infos[agent], env.position(agent), env.log(agent)


@every_game
def test_resample_changes_nothing_that_the_decider_sees_at_any_kind_of_decision(package, game):
    tested, varied = Counter(), set()
    for env in decisions(package, game, 30):
        agent, step = env.agent_selection, step_of(env)
        if tested[step] >= 8 and len(env.match.actions) % 97:
            continue
        tested[step] += 1
        twin = env.resample(1)
        auditor(twin.match.game).check(twin.match.table)
        assert twin.agent_selection == agent
        assert seen_by(twin, agent) == seen_by(env, agent)
        assert twin.render() == env.render()
        # The twin looks the same to the seat, so it must give the same resample.
        first, second = env.resample(2), twin.resample(2)
        assert state_of(first) == state_of(second)
        assert first.log() == second.log()
        varied |= differences(env.position(), twin.position())
        assert (
            first.match.core.stream.key != twin.match.core.stream.key != env.match.core.stream.key
        )
    questions, secrets = {
        "bang": (QUESTIONS, {"hand", "deck", "role"}),
        "drako": (list(DrakoStep)[1:], {"hand", "deck"}),
        "leduc": ([0, 1], {"cards"}),
    }[game]
    assert set(tested) == set(questions)
    assert secrets <= varied


def state_of(env):
    return bytes(env.match.table)[: env.match.game.state_size]


def differences(one, other):
    sides = [side for side in ("dragon", "dwarves") if side in one]
    parts = zip(*(p.get("seats") or [p[side] for side in sides] for p in (one, other)), strict=True)
    return {key for a, b in [(one, other), *parts] for key in a if a[key] != b.get(key)}


def test_two_games_with_the_same_log_for_a_seat_look_the_same_to_it(package, game):
    """Whoever is asked in them, and also while the seat itself is not."""
    compared = Counter()
    for env in decisions(package, game, 5):
        if len(env.match.actions) % (11 if game == "bang" else 2) == 0:
            follow(env.clone().match, env.resample(3).match, compared)
    assert compared["deciding"] > 30
    assert compared["watching"] > 30
    assert compared["asked in one only"] > 3


def follow(one, other, compared):
    seat, rng, decline = one.decider, random.Random(0), one.setup.action_names.index("pass")
    for _ in range(6):
        logs = one.log(seat), other.log(seat)
        if one.over or other.over:
            return
        if len({match.position(seat).get("pending", {}).get("card") for match in (one, other)}) > 1:
            return  # the seat has picked up different copies, which its log will show
        if logs[0] == logs[1]:
            assert one.position(seat) == other.position(seat)
            for key, array in one.observe(seat).items():
                assert (array == other.observe(seat)[key]).all()
            compared["deciding" if one.decider == seat else "watching"] += 1
            shared = set(one.legal) & set(other.legal) if one.decider == other.decider else ()
            if not shared:
                return
            action = rng.choice(sorted(shared))
            one.step(action), other.step(action)
            continue
        behind, ahead = sorted((one, other), key=lambda match: len(match.log(seat)))
        if behind.decider == seat or decline not in behind.legal or len(logs[0]) == len(logs[1]):
            return
        behind.step(decline)
        compared["asked in one only"] += behind.log(seat) == ahead.log(seat)


@every_game
def test_a_seat_that_is_not_deciding_is_not_told_who_is(package, game):
    for env in decisions(package, game, 2):
        match = env.match
        for seat in set(range(match.core.seats)) - {match.decider}:
            view = match.view(seat)
            assert not match.observe(seat)["action_mask"].any()
            assert not any(bytes(getattr(view, "pending", b"")) + bytes(view.core.stream))
            assert (view.core.decider, view.core.decisions) == (255, 0)


FACE_DOWN = {"draw", "see", "keep", "put_back", "give"}


@every_game
def test_each_seats_log_hides_what_others_handled_face_down(package, game):
    hidden = 0
    for seed, options in enumerate(TABLES[game] * 2):
        env, rng = package.env(**options), random.Random(seed)
        env.reset(seed=seed)
        while not env.match.over:
            env.step(rng.choice(env.match.legal))
        for seat, agent in enumerate(env.possible_agents):
            for whole, seen in zip(env.log(), env.log(agent), strict=True):
                secret = whole["event"] in FACE_DOWN or (whole["event"], whole.get("from")) == (
                    "take",
                    "hand",
                )
                if secret and seat not in (whole["seat"], whole.get("other")):
                    hidden += 1
                    assert seen["card"] is None
                elif whole["event"] not in ("role", "inherit"):
                    assert seen == {key: whole[key] for key in whole if key != "seen_by"}
                assert "seen_by" not in seen
    assert hidden > 100


def test_a_seat_sees_in_other_hands_only_cards_that_are_there_and_that_its_log_showed():
    known = 0
    for env in decisions(bangsim, "bang", 4):
        if len(env.match.actions) % 7:
            continue
        table = env.position()
        for seat, agent in enumerate(env.possible_agents):
            view, shown = env.position(agent), {event.get("card") for event in env.log(agent)}
            for other, player in enumerate(view["seats"]):
                cards = set(player["hand"]) - {None}
                assert cards <= set(table["seats"][other]["hand"]) & shown
                known += len(cards) * (other != seat)
            assert set(view["deck"][1:]) <= {None}
    assert known > 50


def start(hands, characters=(), deck=(), tables=(), phase="play", **options):
    roles = ["colony", "federation", "zeon", "federation", "cima"]
    seats = [{"role": role, "character": "none"} for role in roles]
    for key, values in (("hand", hands), ("character", characters), ("table", tables)):
        for seat, value in zip(seats, values, strict=False):
            seat[key] = value
    env = bangsim.env(num_players=5, **options)
    env.reset(seed=0, options={"position": {"seats": seats, "deck": list(deck), "phase": phase}})
    return env


def resampled(env, seeds=30):
    return [env.resample(seed).position() for seed in range(seeds)]


def test_resample_keeps_a_card_that_was_taken_in_the_open():
    env = start([["rob", "missed"]], tables=[[], ["cover:H2"]])
    env.step("card:rob"), env.step("pass")
    assert env.agent_selection == "player_1"
    hands = [table["seats"][0]["hand"] for table in resampled(env)]
    assert all("cover:H2" in hand for hand in hands)
    assert len({tuple(hand) for hand in hands}) > 5


def test_resample_keeps_the_card_that_garahau_put_back_for_her_alone():
    env = start([[]], ["garahau"], ["duel:S5", "rob:H6", "hangar:C3"], phase="start")
    env.step("card:duel"), env.step("card:rob")
    assert {table["deck"][0] for table in resampled(env)} == {"hangar:C3"}
    assert env.position("player_1")["deck"][0] is None
    env.step("pass")
    assert env.position("player_0")["seats"][1]["hand"] == ["hangar:C3", None]
    assert env.position("player_2")["seats"][1]["hand"] == [None, None]


def test_onlookers_lose_track_of_a_known_card_when_one_leaves_the_hand_face_down():
    env = start([["rob", "missed"], ["rob"]], tables=[[], ["cover:H2"]])
    for action in ("card:rob", "seat:1", "table:cover", "pass"):
        if action in [env.action_names[number] for number in env.match.legal]:
            env.step(action)
    assert "cover:H2" in env.position("player_3")["seats"][0]["hand"]
    env.step("card:rob")
    assert [env.position("player_3")["seats"][seat]["hand"] for seat in (0, 1)] == [
        [None],
        [None] * 3,
    ]
    thief = env.position("player_1")["seats"]
    assert "cover:H2" in thief[0]["hand"] + thief[1]["hand"]


@pytest.mark.parametrize(
    ("reveal", "known"),
    [
        ("none", [{0}, {0, 1}, {0, 2}, {0, 3}, {0, 4}]),
        ("team", [{0, 2}, {0, 1, 3}, {0, 2}, {0, 1, 3}, {0, 4}]),
        ("all", [set(range(5))] * 5),
    ],
)
def test_each_seat_knows_just_the_roles_that_it_should(reveal, known):
    env = start([], reveal_roles=reveal)
    for agent, expected in zip(env.possible_agents, known, strict=True):
        assert {
            i for i, seat in enumerate(env.position(agent)["seats"]) if seat["role"]
        } == expected
        assert {event["seat"] for event in env.log(agent) if event.get("role")} == expected


def test_the_log_is_the_same_whether_another_could_not_dodge_or_would_not():
    could_not, would_not = start([["bang"], ["duel"]]), start([["bang"], ["missed"]])
    for env in (could_not, would_not):
        env.step("card:bang"), env.step("seat:1")
    would_not.step("pass")
    for agent in ("player_0", "player_2"):
        assert seen_by(could_not, agent) == seen_by(would_not, agent)


def test_with_two_players_left_resample_puts_no_repair_in_the_deck():
    seats = [{"role": "colony"}, {"role": "cima", "hand": ["repair", "bang"]}]
    seats += [{"role": "federation", "life": 0}] * 2
    env = bangsim.env(num_players=4)
    env.reset(seed=0, options={"position": {"seats": seats, "phase": "play"}})
    for seed in range(10):
        table = env.resample(seed).match.table
        assert (
            sum(table.kind[card] == Card.REPAIR for card in members(table.seats[1].hand.words)) == 1
        )
