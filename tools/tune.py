"""Tune the weights of the scripted BANG! agent. Run from a checkout:

    python -m tools.tune evidence weights.json --games 2000
    python -m tools.tune abilities weights.json --games 200000
    python -m tools.tune play weights.json --games 1000000

Each starts from the file, or from the defaults if there is none, and writes its result there.
Seeds below 1000 are left for measuring.
"""

import itertools
import json
from collections import defaultdict
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import typer
from scipy.optimize import minimize
from tqdm import trange

from bangsim.content.characters import Character, Role
from bangsim.game import GAME
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents.bang.script import SCRIPT
from tablesim.agents.bang.script.evidence import Deeds, Evidence, odds_of, read_deeds, survey
from tablesim.agents.scripted.agent import ScriptedAgent
from tablesim.experiments.runs.play.job import Job

DEEDS = list(Deeds.__annotations__)
EVIDENCE = [f"{role}_{deed}" for role in ("federation", "cima") for deed in DEEDS]
ABILITIES = [name for name in SCRIPT.defaults if name.partition("_")[0] in Character.ids()]
PLAY = [name for name in SCRIPT.defaults if name not in EVIDENCE + ABILITIES]
TABLES = [
    (7, "basic"),
    (7, "full"),
    (5, "full"),
    (7, "full"),
    (8, "full"),
    (6, "basic"),
    (4, "full"),
]
DEALS_PER_TRIAL = 200
TRIALS_PER_STEP = 2 * len(TABLES)
FACTORS = (1.0, 0.4, 0.7, 1.5)
SAMPLED_DECISIONS = 0.05

Seed = Annotated[int, typer.Option(min=1000)]
app = typer.Typer(add_completion=False, help=__doc__)


def load(path: Path) -> dict[str, float]:
    return dict(SCRIPT.defaults) | (json.loads(path.read_text("utf-8")) if path.exists() else {})


def save(path: Path, weights: dict[str, float]) -> None:
    rounded = {name: round(float(value), 2) for name, value in weights.items()}
    path.write_text(json.dumps(rounded, indent=1), "utf-8")


def agent_with(weights: dict[str, float]) -> ScriptedAgent:
    return ScriptedAgent(":".join(f"{name}={value}" for name, value in weights.items()))


class Testbed:
    """A setup at which each role has weights of its own, changed in place."""

    def __init__(self, players: int, ruleset: str, weights: dict[str, float], seed: int) -> None:
        self.setup = Setup(GAME, {"num_players": players, "ruleset": ruleset}, None)
        agents = {role: agent_with(weights) for role in Role.ids()}
        self.job = Job(self.setup, agents, seed)
        self.policies = [agent.policy(self.setup) for agent in agents.values()]

    def win_rates(self, values_by_role: Any, first: int) -> Any:
        for policy, values in zip(self.policies, values_by_role, strict=True):
            for name, value in zip(PLAY, values.tolist(), strict=True):
                setattr(policy.parameters, name, value)
        outcomes = self.job.play(first, DEALS_PER_TRIAL)["outcome"]
        sides = ("colony_side", "colony_side", "federation", "cima")
        return np.array([np.mean(outcomes == GAME.outcomes.index(side)) for side in sides])


@app.command()
def play(path: Path, games: int = 1_000_000, seed: Seed = 1000, rate: float = 5.0) -> None:
    """Move each role's weights towards its own wins, as the others' move against it.

    A trial gives each role a random change and then the opposite one, on the same deals.
    """
    weights, rng = load(path), np.random.default_rng(seed)
    tables = [Testbed(*table, weights, seed) for table in TABLES]
    values = np.array([weights[name] for name in PLAY])
    spread = 0.1 + 0.2 * np.abs(values)
    path_taken, deals = [], itertools.count(0, DEALS_PER_TRIAL)
    for _ in trange(max(1, games // (2 * DEALS_PER_TRIAL * TRIALS_PER_STEP)), disable=None):
        slope = np.zeros(len(PLAY))
        for table in itertools.islice(itertools.cycle(tables), TRIALS_PER_STEP):
            signs, first = rng.choice([-1.0, 1.0], (len(Role), len(PLAY))), next(deals)
            gains = table.win_rates(values + signs * spread, first)
            gains -= table.win_rates(values - signs * spread, first)
            slope += gains @ signs / (2 * TRIALS_PER_STEP)
        values = values + rate * spread * slope
        path_taken.append(values)
    settled = np.mean(path_taken[len(path_taken) * 2 // 3 :], axis=0)
    save(path, weights | dict(zip(PLAY, settled, strict=True)))


@app.command()
def abilities(path: Path, games: int = 200_000, seed: Seed = 1000) -> None:
    """Try a few values of each ability's weight, in one seat that always has that character."""
    weights = load(path)
    deals = max(1, games // (len(ABILITIES) * len(FACTORS)))
    for name in ABILITIES:
        options = {"ruleset": "full", "characters": [name.partition("_")[0]]}
        rates = {}
        for value in (round(weights[name] * factor, 2) for factor in FACTORS):
            seats = {"default": agent_with(weights), 0: agent_with(weights | {name: value})}
            winners = Job.of("bang", seats, seed, options).play(0, deals)["winners"]
            rates[value] = float(np.mean(winners & 1))
        print(name, *(f"{value}: {rate:.1%}" for value, rate in rates.items()), sep="  ")
        weights[name] = max(rates, key=rates.__getitem__)
    save(path, weights)


def hidden_seats(match: Match) -> list[tuple[int, list[float]]]:
    """The true role and the deeds of each seat that the decider is unsure of, sorted by role."""
    view, known, deeds = match.view(match.decider), Evidence(), Deeds()
    survey(view, known)
    seats = []
    for seat in range(view.core.seats):
        if known.hidden >> seat & 1:
            read_deeds(view, seat, known.suspects, deeds)
            seats.append((match.core.roles[seat], [getattr(deeds, name) for name in DEEDS]))
    return sorted(seats)


def sample_tables(weights: dict[str, float], games: int, seed: int) -> dict[tuple[int, ...], Any]:
    """Deeds as an array of (samples, seats, deeds), for each list of true roles."""
    tables, rng = [Testbed(*table, weights, seed) for table in TABLES], np.random.default_rng(seed)
    samples = defaultdict(list)
    for number in trange(games, disable=None):
        table = tables[number % len(tables)]
        match = Match(table.setup, seed, number)
        while not match.over:
            if rng.random() < SAMPLED_DECISIONS and (seats := hidden_seats(match)):
                roles, deeds = zip(*seats, strict=True)
                samples[roles].append(deeds)
            match.step(match.ask(table.policies[0]))
    return {roles: np.array(deeds) for roles, deeds in samples.items()}


@app.command()
def evidence(path: Path, games: int = 2000, seed: Seed = 1000) -> None:
    """Fit the weights of the evidence, so that the true roles are as likely as can be."""
    weights = load(path)
    samples = sample_tables(weights, games, seed)
    deals = {roles: np.array(sorted(set(itertools.permutations(roles)))) for roles in samples}
    grid = np.linspace(-40, 40, 8001)
    log_odds = np.log([odds_of(point) for point in grid])

    def surprise(values: Any) -> float:
        total = 0.0
        for roles, deeds in samples.items():
            federation, cima = np.interp(deeds @ values.reshape(2, -1).T, grid, log_odds).T
            scores = (deals[roles] == Role.FEDERATION) @ federation
            scores += (deals[roles] == Role.CIMA) @ cima
            total += np.sum(
                np.log(np.exp(scores).sum(axis=0)) - scores[0]
            )  # the true deal is first
        return total / sum(map(len, samples.values()))

    start = np.array([weights[name] for name in EVIDENCE])
    fit = minimize(surprise, start, method="L-BFGS-B", tol=1e-5)
    print(f"log loss: {surprise(0 * start):.3f} blind, {surprise(start):.3f} before, {fit.fun:.3f}")
    save(path, weights | dict(zip(EVIDENCE, fit.x, strict=True)))


if __name__ == "__main__":
    app()
