import asyncio
import random
import re
import threading
import time
import zlib

import gymnasium
import pytest

import bangsim
from tablesim import InputError
from tablesim.agents import AgentError, seat_agents, text_agent
from tablesim.experiments import arena, load_run, simulate
from tests.support import finish


def moves_of(prompt):
    return re.findall(r"^\d+\. (.*)", prompt.rpartition("\n# ")[2], re.MULTILINE)


def sensible(prompt):
    return f"Hm.\nMOVE: {zlib.crc32(prompt.encode()) % len(moves_of(prompt)) + 1}"


def by_name(prompt):
    return moves_of(prompt)[zlib.crc32(prompt.encode()) % len(moves_of(prompt))]


def nonsense(prompt):
    return sensible(prompt) if len(prompt) % 5 == 0 else ["purple", "999", None][len(prompt) % 3]


def recorded(prompts, function=sensible):
    return lambda prompt: prompts.append(prompt) or function(prompt)


def prompt_at(env, **settings):
    prompts = []
    text_agent(recorded(prompts), **settings).act(env)
    return prompts[0] if prompts else None


def one_seat(function, **settings):
    return {"default": "random", 0: text_agent(function, **settings)}


@pytest.mark.parametrize("lang", ["en", "zh-TW"])
def test_prompts_are_blind_short_and_begin_alike(package, options, lang):
    env, rng, prompts = package.env(**options), random.Random(0), []
    env.reset(seed=2)
    while not env.match.over:
        if len(env.match.actions) % 7 == 0 and (
            prompt := prompt_at(env, lang=lang, max_chars=4000)
        ):
            assert prompt_at(env.resample(1), lang=lang, max_chars=4000) == prompt
            prompts.append(prompt)
        env.step(rng.choice(env.match.legal))
    assert len(prompts) > 8
    assert 3000 < max(map(len, prompts)) <= 4000
    assert len({prompt.partition("\n\n")[0] for prompt in prompts}) == 1
    assert all(prompt.count("\n\n# ") == 5 for prompt in prompts)


def colony_with(*hand, **options):
    env = bangsim.env(num_players=4, **options)
    seats = [{"role": "colony", "character": "none", "hand": hand}, *[{"character": "none"}] * 3]
    env.reset(seed=0, options={"position": {"seats": seats, "phase": "play"}})
    return env


def test_a_prompt_names_and_explains_a_designers_card():
    cards = {"big_supply": {"like": "supply_2", "amount": 4, "name": "Big Supply"}}
    characters = {"tough_uraki": {"like": "uraki", "life": 5}}
    prompt = prompt_at(colony_with("big_supply:H4", new_cards=cards, new_characters=characters))
    assert "Big Supply: Draw 4 cards." in prompt
    assert moves_of(prompt) == ["Big Supply ♥4", "End your turn"]
    assert "These options differ" not in prompt


def test_a_prompt_has_the_goal_the_texts_and_whole_moves():
    prompt = prompt_at(colony_with("bang:H5", bounty=1))
    assert "Your role: Colony. Known to all" in prompt
    assert '{"bounty": 1}' in prompt
    assert "\nBANG!: " in prompt
    assert "Federation (2 in play)" in prompt
    targets = ["player_1", "player_3", "Yourself"]
    assert moves_of(prompt) == [*(f"BANG! ♥5 > {seat}" for seat in targets), "End your turn"]


def test_a_prompt_says_what_each_move_does_and_why_a_card_is_not_among_them():
    prompt = prompt_at(colony_with("bang:H5", "missed:H7"))
    assert "> player_1\n   Unless he dodges, player_1 loses 1 life, leaving 3.\n" in prompt
    assert "> Yourself\n   Careful! You attack yourself" in prompt
    assert "\nNot possible now: Missed ♥7. It only answers an attack" in prompt


def test_a_designers_card_and_its_model_are_two_moves():
    prompts, cards = [], {"kit": {"like": "supply_2", "amount": 4}}
    env = colony_with("supply_2:H4", "kit:S5", new_cards=cards)
    agent = text_agent(recorded(prompts, lambda prompt: "kit ♠5"))
    for _ in range(2):
        env.step(agent.act(env))
    assert [*map(moves_of, prompts)] == [["Supply 2 ♥4", "kit ♠5", "End your turn"]]
    assert len(env.position()["seats"][0]["hand"]) == 5


def test_a_whole_move_takes_one_call_and_a_forced_one_none():
    prompts, env = [], colony_with("bang:H5")
    agent = text_agent(recorded(prompts, lambda prompt: "2"))
    for action in ("card:bang", "seat:3", "pass"):
        assert env.action_names[agent.act(env)] == action
        env.step(action)
    assert len(prompts) == 1


def test_an_agent_that_was_overruled_is_asked_anew():
    prompts, env = [], colony_with("bang:H5", "duel")
    agent = text_agent(recorded(prompts, lambda prompt: "1"))
    assert env.action_names[agent.act(env)] == "card:bang"
    env.step("card:duel")
    env.step(agent.act(env))
    assert len(prompts) == 2


def test_the_runner_and_an_env_play_the_same_game_by_number_or_name(game, package, options):
    in_run, on_env, env = [], [], package.env(**options)
    result = simulate(game, games=1, seed=3, agents=one_seat(recorded(in_run)), **options)
    env.reset(seed=3)
    finish(env, seat_agents(env, one_seat(recorded(on_env, by_name))).act)
    assert in_run == on_env
    assert result.totals["calls"] == len(in_run) > 0
    assert result.totals["prompt_characters"] == sum(map(len, in_run))
    assert max(len(moves_of(prompt)) for prompt in in_run) <= 40


def test_nonsense_is_asked_again_counted_and_then_played_at_random():
    prompts = []
    first, second = (
        simulate("drako", games=2, agents=one_seat(function, retries=1))
        for function in (recorded(prompts, nonsense), nonsense)
    )
    bad = [prompt for prompt in prompts if len(prompt) % 5]
    again = [prompt for prompt in bad if "\nYour last reply" in prompt]
    assert first.digest == second.digest
    assert first.totals["unreadable"] == len(bad)
    assert first.totals["random_moves"] == len(again) > 10
    assert {"named no move" in prompt for prompt in again} == {True, False}


class Slow:
    def __init__(self):
        self.lock, self.now, self.most = threading.Lock(), 0, 0

    def count(self, change):
        with self.lock:
            self.now += change
            self.most = max(self.most, self.now)

    def plain(self, prompt):
        self.count(1)
        time.sleep(len(prompt) % 3 / 200)
        self.count(-1)
        return nonsense(prompt)

    async def awaited(self, prompt):
        self.count(1)
        await asyncio.sleep(len(prompt) % 3 / 200)
        self.count(-1)
        return nonsense(prompt)


@pytest.mark.parametrize("method", ["plain", "awaited"])
def test_calls_run_side_by_side_up_to_the_limit_and_change_no_result(method):
    slow, settings = Slow(), {"games": 5, "num_players": 4, "max_decisions": 30}
    alone = simulate("bang", agents=one_seat(nonsense), **settings)
    together = simulate("bang", agents=one_seat(getattr(slow, method), concurrency=3), **settings)
    assert (together.digest, together.totals) == (alone.digest, alone.totals)
    assert slow.most == 3


def test_an_async_function_plays_where_a_loop_is_running():
    async def notebook():
        return text_agent(Slow().awaited).act(env)

    env = colony_with("bang")
    assert asyncio.run(notebook()) in env.match.legal


@pytest.mark.parametrize("concurrency", [1, 2])
def test_an_exception_is_an_agent_error_and_is_not_paid_for_twice(concurrency):
    prompts = []

    async def down(prompt):
        prompts.append(prompt)
        raise ConnectionError("no service")

    with pytest.raises(AgentError, match=r"down failed in game 0.*ConnectionError"):
        simulate("drako", games=2, agents=text_agent(down, concurrency=concurrency))
    assert len(prompts) <= concurrency


def test_a_run_stores_its_prompts_and_resumes_without_paying_for_finished_games(tmp_path):
    settings, paid = {"games": 4, "num_players": 4, "max_decisions": 40}, []
    whole = simulate("bang", agents=one_seat(nonsense), out=tmp_path / "whole", **settings)
    rows = load_run(tmp_path / "whole").scan("prompts").collect()
    assert len(rows) == whole.totals["calls"]
    assert rows["move"].null_count() == whole.totals["unreadable"]
    assert rows["reply"].to_list() == [nonsense(prompt) or "" for prompt in rows["prompt"]]
    later = rows.filter(rows["game"] >= 2)["prompt"].to_list()

    def flaky(prompt):
        paid.append(prompt)
        if prompt == later[0] and paid.count(prompt) == 1:
            raise ConnectionError
        return nonsense(prompt)

    with pytest.raises(AgentError):
        simulate("bang", agents=one_seat(flaky, name="flaky"), out=tmp_path / "cut", **settings)
    before = len(paid)
    resumed = simulate(
        "bang", agents=one_seat(flaky, name="flaky"), out=tmp_path / "cut", **settings
    )
    assert paid[before:] == later
    assert (resumed.digest, resumed.totals) == (whole.digest, whole.totals)


def test_it_plays_in_the_arena_and_against_a_learner():
    prompts = []
    agent = text_agent(recorded(prompts), name="model")
    assert arena("drako", agent, against="random", deals=1).matchups[0].challenger == "model"
    prompts.clear()
    gymnasium.make("tablesim/Drako-v0", opponents=agent, role="dwarves").reset(seed=0)
    assert "Your role: Dragon" in prompts[0]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"fn": "model"}, "needs a function"),
        ({"fn": lambda: ""}, "<lambda> must take one argument"),
        ({"lang": "fr"}, "unknown language"),
        ({"max_chars": 100}, "max_chars must be"),
        ({"retries": -1}, "retries must be"),
        ({"concurrency": 0}, "concurrency must be"),
        ({"name": "a\nb"}, "one line"),
        ({"fn": lambda prompt: {"text": "1"}}, "must return text"),
    ],
)
def test_mistakes_are_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        text_agent(**{"fn": sensible} | arguments).act(colony_with("bang"))
