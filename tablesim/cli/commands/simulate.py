"""`tablesim simulate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from tablesim.cli import common
from tablesim.games import game_named, own_part

if TYPE_CHECKING:
    from tablesim.experiments import Result


def simulate(
    game: common.GameName,
    games: common.Games = 10_000,
    seed: common.Seed = 0,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="SPEC", help="One for all, or by role: neural,ROLE=search.  [default: neural]"
        ),
    ] = None,
    players: common.Players = None,
    settings: common.Settings = None,
    position: common.PositionFile = None,
    first_game: Annotated[int, typer.Option(help="The number of the first game.")] = 0,
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Store every game here. The same command resumes."),
    ] = None,
    decisions: Annotated[
        bool, typer.Option("--decisions", help="Also store a row for each decision in --out.")
    ] = False,
    evaluate: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="Add this network's opinion to each stored decision."),
    ] = None,
    log: Annotated[
        bool, typer.Option("--log", help="Also store a row for each event in --out.")
    ] = False,
    allow_changed_agents: common.AllowChangedAgents = False,
    threads: common.Threads = None,
    cluster: common.Cluster = None,
    as_json: common.AsJson = False,
) -> None:
    """Play seeded games and print who wins."""
    from tablesim import experiments

    result = experiments.simulate(
        game,
        games=games,
        seed=seed,
        agents=agents,
        first_game=first_game,
        position=common.read_position(position),
        out=out,
        decisions=decisions,
        evaluate=evaluate,
        log=log,
        allow_changed_agents=allow_changed_agents,
        threads=threads,
        cluster=cluster,
        progress=True,
        **common.game_options(game, players, settings),
    )
    if as_json:
        common.print_json(result.to_dict())
    else:
        _print(result)


def _print(result: "Result") -> None:
    games, totals = result.games, result.totals
    print(f"{result.env}: {games:,} games, seed {result.seed}, agents {result.agents}\n")
    common.print_table(
        ["winner", "games", "rate", "95% interval"],
        [
            [
                id,
                f"{won['count']:,}",
                f"{won['rate']:.2%}",
                f"{won['low']:.2%} to {won['high']:.2%}",
            ]
            for id, won in result.outcomes.items()
        ],
    )
    turns, decisions = totals["turns"] / games, result.decisions / games
    print(f"\nGame length: {turns:.1f} turns, {decisions:.1f} decisions")
    print(f"Truncated: {result.truncated:,} games, which nobody won")
    if remark := own_part(game_named(result.game), "experiments:remark_on"):
        print(remark(totals))
    print(
        f"Speed: {games / result.seconds:,.0f} games and "
        f"{result.decisions / result.seconds:,.0f} decisions a second"
    )
    print(f"Digest: {result.digest}")
