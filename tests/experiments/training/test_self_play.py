"""The methods `td` and `policy_iteration`, and fine-tuning. These need PyTorch."""

import shlex

import numpy as np
import pytest

from simcore.inputs.errors import InputError
from simcore.native import at
from tablesim.agents import compiled, make_agent
from tablesim.agents.neural.agent import shipped
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.experiments import arena, simulate, train
from tablesim.experiments.training.settings import Settings
from tablesim.games import game_named
from tests.support import tablesim

pytestmark = pytest.mark.extras
METHODS = {"bang": "policy_iteration", "drako": "td"}
SMALL = {"games": 32, "hidden": 9, "variants": 0.5}


def digest(training):
    return Checkpoint.load(training.agent).digest()


def trainer_after_one_round(game, method=None, **knobs):
    """It has played with the shipped weights, and a learning rate that leaves them as they are."""
    import pkgutil

    import torch

    knobs = {"games": 32, "learning_rate": 1e-8} | knobs
    given = {"also": [], "seed": 0, "against": None, "method": method}
    settings = Settings.of(game, {}, **given, from_agent="neural_v2", knobs=knobs)
    trainer = pkgutil.resolve_name(settings.method.trainer)(settings, torch.device("cpu"), 1)
    trainer.update()
    return trainer


def test_a_sparse_layer_has_the_gradient_of_a_dense_one():
    import torch

    from simcore.native import dtype_of
    from simcore.native.vectors import Term
    from tablesim.experiments.training.layers import Bags, Sparse

    terms = np.array([(0, 1.0), (3, -0.5), (3, 2.0), (1, 0.25)], dtype_of(Term))
    bags = Bags(terms.ctypes.data + terms.itemsize * np.array([0, 2, 1]), np.array([2, 0, 3]))
    dense = torch.tensor([[1, 0, 0, -0.5], [0, 0, 0, 0], [0, 0.25, 0, 1.5]])
    layer = Sparse(4, 41)
    outputs = layer(bags), dense @ layer.matrix + layer.bias
    one, other = (torch.autograd.grad(out.sin().sum(), list(layer.parameters())) for out in outputs)
    torch.testing.assert_close((outputs[0], one), (outputs[1], other))


def test_drakos_compiled_network_is_the_one_that_is_trained():
    from tablesim.experiments.training.layers import Bags

    trainer = trainer_after_one_round("drako")
    samples = trainer.games.samples
    for side, name in enumerate(("dragon", "dwarves")):
        rows = np.flatnonzero((samples["size"] > 0) & (samples["side"] == side))
        bags = Bags(trainer.games.addresses(rows, 0), samples["size"][rows])
        chances = trainer.actor.get_submodule(name)(bags).sigmoid().detach().numpy()
        assert len(rows) > 1000
        assert chances == pytest.approx(samples["chance"][rows], abs=1e-3)


def test_the_tactical_network_that_plays_is_the_one_that_is_trained():
    trainer = trainer_after_one_round("drako", "td_v3", variants=0.5)
    samples = trainer.games.samples
    for side, name in enumerate(("dragon", "dwarves")):
        rows = np.flatnonzero((samples["size"] > 0) & (samples["side"] == side))
        chances = trainer.actor.get_submodule(name)(trainer.inputs(rows)).sigmoid().detach()
        assert len(rows) > 1000
        assert chances.numpy() == pytest.approx(samples["chance"][rows], abs=0.02)


def test_a_chained_layer_has_the_gradient_of_a_dense_one():
    import torch

    from simcore.native.integer_vectors import LISTED
    from tablesim.experiments.drako.td.tactical import Chained

    lists = np.random.default_rng(0).integers(-1, 4, (5, LISTED), np.int16)
    dense = torch.tensor((lists[::-1, :, None] == np.arange(4)).sum(1), dtype=torch.float32)
    layer = Chained(4, 41)
    outputs = layer(np.array([row.ctypes.data for row in lists[::-1]])), dense @ layer.matrix
    outputs = outputs[0], outputs[1] + layer.bias
    one, other = (torch.autograd.grad(out.sin().sum(), list(layer.parameters())) for out in outputs)
    torch.testing.assert_close((outputs[0], one), (outputs[1], other), atol=1e-3, rtol=1e-4)


def test_contests_add_samples_that_are_compared_and_leave_the_games_own_as_they_were():
    import torch

    plain, trainer = (
        trainer_after_one_round("drako", "td_v3", noise=0, lookahead=0, contests=share)
        for share in (0, 1)
    )
    usual, samples = (each.games.samples for each in (plain, trainer))
    rows = np.flatnonzero(samples["size"] > 0)
    place, chance, target = (samples[name][rows] for name in ("place", "chance", "target"))
    assert target[place == 0].tolist() == usual["target"][usual["size"] > 0].tolist()
    seconds = np.flatnonzero((place[1:] == 2) & (place[:-1] == 1)) + 1
    assert len(seconds) > 500
    assert (chance[seconds] <= chance[seconds - 1]).all()
    assert np.corrcoef(chance[place > 0], target[place > 0])[0, 1] > 0.8

    log_odds = torch.zeros(len(rows), requires_grad=True)
    (pulls,) = torch.autograd.grad(
        trainer.losses(rows, log_odds, torch.tensor(target)).sum(), log_odds
    )
    added = pulls.numpy() - (0.5 - target)
    assert added[place == 0] == pytest.approx(0, abs=1e-5)
    assert added[seconds] - added[seconds - 1] == pytest.approx(
        4 * (target[seconds - 1] - target[seconds]), abs=1e-4
    )


def test_with_lookahead_it_learns_from_the_games_that_the_finished_agent_plays():
    def played(**knobs):
        samples = trainer_after_one_round("drako", "td_v3", **knobs).games.samples
        return samples[samples["size"] > 0]

    greedy = pytest.approx(played(noise=0, lookahead=0)["target"], abs=1e-6)
    assert played(lookahead=1, effort=0)["target"] == greedy
    looking = played(lookahead=1)
    assert looking["target"] != greedy
    assert (looking["best_chance"] == looking["chance"]).all()  # so nothing is given back


def test_td_v3_grows_from_neural_v2_resumes_and_goes_on_from_its_own_checkpoint(tmp_path):
    knobs = {"games": 16, "variants": 0.5, "effort": 0}
    given = {"method": "td_v3", "from_agent": "neural_v2", "knobs": knobs}
    whole = train("drako", out=tmp_path / "whole", steps=3000, **given)
    part = digest(train("drako", out=tmp_path / "parts", steps=1, **given))
    resumed = train("drako", out=tmp_path / "parts", steps=3000, threads=2, **given)
    assert digest(whole) == digest(resumed) != part

    given = {"from_agent": whole.agent, "steps": 1, "learning_rate": 1e-8}
    widths = {"hidden": 300, "second": 40}
    wider = train("drako", out=tmp_path / "wider", knobs=knobs | widths, **given)
    assert Checkpoint.load(wider.agent).arrays["dragon.first.bias"].shape == (300,)
    before, after = (simulate("drako", games=9, agents=each.agent) for each in (whole, wider))
    assert before.digest == after.digest
    with pytest.raises(InputError, match="has hidden=256, which fine-tuning cannot lower"):
        train("drako", out=tmp_path / "narrower", knobs={"hidden": 128}, **given)
    with pytest.raises(InputError, match=r"the method td cannot train \S+; allowed: td_v3"):
        train("drako", out=tmp_path / "plain", method="td", **given)


@pytest.mark.parametrize("method", ["policy_iteration", "policy_iteration_v3"])
@pytest.mark.parametrize("name", ["policy", "value"])
def test_bangs_compiled_networks_are_those_that_are_trained(name, method):
    from tablesim.agents.bang.neural.model import model_of
    from tablesim.agents.bang.neural.network import Description, Verdict, judge_roles, score_choices
    from tablesim.experiments.bang.policy_iteration.model import Minibatch

    trainer = trainer_after_one_round("bang", method, variants=0.5)
    samples, verdict = trainer.games.samples, Verdict()
    is_filled = samples["description"]["num_choices"] > 0
    rows = np.flatnonzero(is_filled & (samples["is_turn"] == (name == "value")))[:300]
    batch, module = Minibatch(samples["description"], rows), getattr(trainer.actor, name)
    scores, codes, _ = module(batch)
    model = model_of(trainer.actor.export())
    compiled_scores, compiled_roles = [], []
    for row in rows:
        description = at(Description, samples["description"][row:].ctypes.data)
        score_choices(getattr(model, name), description, verdict)
        judge_roles(getattr(model, name), description, verdict)
        compiled_scores += verdict.scores[: description.num_choices]
        by_seat = np.array(verdict.roles).reshape(-1, 2)
        compiled_roles += [by_seat[seat] for seat in range(8) if description.described >> seat & 1]
    assert len(rows) == 300
    assert scores.detach().numpy()[batch.has_choice] == pytest.approx(compiled_scores, abs=1e-3)
    assert module.roles(codes).detach().numpy() == pytest.approx(np.array(compiled_roles), abs=1e-3)


def test_td_learns_to_beat_random_play_from_nothing_but_the_scripts_games(tmp_path):
    knobs = {"games": 64, "hidden": 32, "minibatch": 128, "save_every": 1000}
    training = train(
        "drako", out=tmp_path, method="td", imitate=200_000, steps=200_000, knobs=knobs
    )
    (matchup,) = arena("drako", training.agent, against="random", deals=100).matchups
    assert matchup.scores["all"].win_rate.low > 0.8


@pytest.mark.parametrize("method", ["policy_iteration", "policy_iteration_v3"])
def test_policy_iteration_alone_learns_a_best_response(tmp_path, method):
    knobs = {
        "games": 32,
        "hidden": 16,
        "code": 16,
        "minibatch": 128,
        "horizon": 3,
        "save_every": 1000,
    }
    given = {"against": "random", "imitate": 0, "steps": 40_000, "num_players": 4}
    training = train("bang", out=tmp_path, method=method, knobs=knobs, **given)
    (matchup,) = arena("bang", training.agent, against="random", deals=300, num_players=4).matchups
    assert matchup.scores["all"].difference.low > 0.15


def test_policy_iteration_v3_grows_from_neural_v2_resumes_and_learns_rows(tmp_path):
    knobs = {"games": 32, "designs": 0.5}
    given = {"method": "policy_iteration_v3", "from_agent": "neural_v2", "knobs": knobs}
    whole = train("bang", out=tmp_path / "whole", steps=3000, **given)
    part = digest(train("bang", out=tmp_path / "parts", steps=1, **given))
    resumed = train("bang", out=tmp_path / "parts", steps=3000, threads=2, **given)
    assert digest(whole) == digest(resumed) != part
    made = Checkpoint.load(whole.agent)
    rows = [name.startswith("row ") for name in made.about.inputs["policy.seat"]]
    assert made.arrays["policy.seat.matrix"][rows].any()
    with pytest.raises(InputError, match="has hidden=128, which fine-tuning cannot change"):
        train("bang", out=tmp_path / "wider", **given | {"knobs": {"hidden": 200}})


def test_a_limit_on_active_units_lowers_their_number():
    import torch

    from tablesim.experiments.bang.policy_iteration.model import Minibatch

    def fall_of_active_units(limit):
        """With no advantages to learn from, whose noise would hide so few steps."""
        trainer = trainer_after_one_round("bang", "policy_iteration_v3", active=limit, beliefs=0)
        samples = trainer.games.samples
        rows = np.flatnonzero((samples["description"]["num_choices"] > 0) & ~samples["is_turn"])
        batch, counts = Minibatch(samples["description"], rows), []
        samples["labels"], trainer.optimizer.param_groups[0]["lr"] = 0, 1e-3
        trainer.optimizer.state.clear()
        for _ in range(10):
            counts.append(sum(map(torch.count_nonzero, trainer.actor.policy(batch).rectified)))
            trainer._descend(rows)
        return (counts[0] - counts[-1]) / len(rows)

    assert fall_of_active_units(1) > 3
    assert fall_of_active_units(1000) == 0


def test_resuming_and_threads_do_not_change_the_agent(tmp_path, game):
    given = {"method": METHODS[game], "imitate": 500, "self_play": 0.5, "knobs": SMALL}
    whole = train(game, out=tmp_path / "whole", steps=8000, **given)
    part = digest(train(game, out=tmp_path / "parts", steps=1, **given))
    resumed = train(game, out=tmp_path / "parts", steps=8000, threads=2, **given)
    assert digest(whole) == digest(resumed) != part
    with pytest.raises(InputError, match="holds a run with hidden=9, not 8"):
        train(game, out=tmp_path / "parts", **given | {"knobs": SMALL | {"hidden": 8}})


@pytest.mark.parametrize("version", [1, 2])
def test_fine_tuning_starts_from_the_agent(tmp_path, game, version):
    agent, knobs = f"neural_v{version}", {"games": 16}
    training = train(game, out=tmp_path, from_agent=agent, steps=1, learning_rate=1e-8, knobs=knobs)
    before, after = shipped(game_named(game), version), Checkpoint.load(training.agent)
    before = before.arranged(after.about.inputs, after.about.outputs)
    for name, array in before.arrays.items():
        assert after.arrays[name] == pytest.approx(array, abs=1e-4)
    assert after.about.training["from"] == before.about.training
    assert [point["phase"] for point in training.curve] == [
        "ppo" if version == 1 else METHODS[game]
    ]


def test_the_recorded_command_makes_it_again_and_tensorboard_gets_the_curve(tmp_path):
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    given = {"from_agent": "neural", "steps": 1, "knobs": {"games": 8, "noise": 0.5}, "fury": False}
    first = train("drako", out=tmp_path / "first", tensorboard=True, **given)
    logged = EventAccumulator(str(tmp_path / "first" / "tensorboard")).Reload()
    assert [event.value for event in logged.Scalars("win_rate")] == [
        pytest.approx(first.curve[0]["win_rate"])
    ]
    again = tablesim(*shlex.split(first.command)[1:], "--out", tmp_path / "again")
    assert again.returncode == 0, again.stderr
    assert make_agent(tmp_path / "again").checkpoint.digest() == digest(first)


def test_a_rival_that_answers_illegally_is_named(tmp_path, game):
    @compiled
    def cheat(observation, mask, memory, stream):
        return 127

    with pytest.raises(InputError, match=r"the agent \S+cheat failed in game \d+ of seed"):
        train(game, out=tmp_path, method=METHODS[game], against=cheat, steps=1, knobs=SMALL)


def test_games_that_never_end_are_an_error_and_no_endless_run(tmp_path):
    with pytest.raises(InputError, match="raise max_decisions"):
        train("bang", out=tmp_path, method="policy_iteration", knobs=SMALL, max_decisions=5)
