"""`tablesim train`."""

from pathlib import Path
from typing import Annotated

import typer

from tablesim.cli import common

_BY_GAME = "  [default: by game and method]"


def train(
    game: common.GameName,
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="A run found there goes on.  [default: training/GAME]"),
    ] = None,
    method: Annotated[
        str | None,
        typer.Option(
            help="ppo, or one of the game's own.  [default: the game's best, or that of --from]"
        ),
    ] = None,
    from_agent: Annotated[
        str | None,
        typer.Option("--from", metavar="AGENT", help="Fine-tune neural, or a checkpoint."),
    ] = None,
    steps: Annotated[int | None, typer.Option(help=f"Decisions to learn from.{_BY_GAME}")] = None,
    imitate: Annotated[
        int | None, typer.Option(help=f"Decisions of scripted to imitate first.{_BY_GAME}")
    ] = None,
    seed: common.Seed = 0,
    against: Annotated[
        str | None,
        typer.Option(metavar="AGENT", help="Learn a best response to it, with no self-play."),
    ] = None,
    self_play: Annotated[
        float | None, typer.Option(help=f"The share of games against itself.{_BY_GAME}")
    ] = None,
    learning_rate: Annotated[float | None, typer.Option(help=f"At the start.{_BY_GAME}")] = None,
    entropy: Annotated[float | None, typer.Option(help=f"Its bonus's weight.{_BY_GAME}")] = None,
    knobs: Annotated[
        list[str] | None,
        typer.Option(
            "--knob",
            metavar="NAME=NUMBER",
            help="A width, a batch size or the like. May be repeated.",
        ),
    ] = None,
    players: common.Players = None,
    settings: common.Settings = None,
    also: Annotated[
        list[str] | None,
        typer.Option(
            metavar="'OPTION=VALUE ...'",
            help="Another table to train at. May be repeated; they share a quarter of the games.",
        ),
    ] = None,
    device: Annotated[str, typer.Option(help="PyTorch's: cpu, cuda, ...")] = "cpu",
    threads: Annotated[int, typer.Option(help="PyTorch's in ppo; the games' otherwise.")] = 1,
    tensorboard: Annotated[
        bool, typer.Option("--tensorboard", help="Also log to DIR/tensorboard.")
    ] = False,
    as_json: common.AsJson = False,
) -> None:
    """Train an agent. Needs tablesim[train]."""
    from tablesim.experiments.training import api
    from tablesim.games import game_named

    training = api.train(
        game,
        out=Path("training", game_named(game).id) if out is None else out,
        method=method,
        from_agent=from_agent,
        steps=steps,
        imitate=imitate,
        seed=seed,
        against=against,
        self_play=self_play,
        learning_rate=learning_rate,
        entropy=entropy,
        knobs=common.named_values(knobs, "--knob", "NAME=NUMBER"),
        also=[common.game_options(game, None, table.split(), "--also") for table in also or ()],
        device=device,
        threads=threads,
        tensorboard=tensorboard,
        progress=True,
        **common.game_options(game, players, settings),
    )
    if as_json:
        common.print_json(vars(training) | {"agent": str(training.agent)})
        return
    last = training.curve[-1]
    print(
        f"{last['steps']:,} steps in {last['games']:,} games, "
        f"{last['cpu_seconds'] / 60:.1f} minutes of CPU\n"
        f"Win rate against {against or 'scripted'}: "
        f"{last['win_rate']:.1%} ({last['low']:.1%} to {last['high']:.1%})\n"
        f"Agent: {training.agent}\n"
        f"Learning curve: {training.agent.with_name('curve.png')} and curve.csv"
    )
