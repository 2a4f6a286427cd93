"""`tablesim arena`."""

from typing import TYPE_CHECKING, Annotated

import typer

from tablesim.cli import common

if TYPE_CHECKING:
    from tablesim.experiments.leagues.standings import Matchup


def arena(
    game: common.GameName,
    agents: Annotated[
        list[str],
        typer.Option(metavar="SPEC", help="The challenger, or several: random,mine=agent.npz."),
    ],
    against: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="The field.  [default: neural, or one another]"),
    ] = None,
    deals: Annotated[
        int, typer.Option("--deals", "--games", help="Each is played once for every seat.")
    ] = 1000,
    seed: common.Seed = 0,
    players: common.Players = None,
    settings: common.Settings = None,
    out: common.GamesFolder = None,
    allow_changed_agents: common.AllowChangedAgents = False,
    threads: common.Threads = None,
    cluster: common.Cluster = None,
    as_json: common.AsJson = False,
) -> None:
    """Compare agents on the same deals."""
    from tablesim import experiments

    standings = experiments.arena(
        game,
        ",".join(agents),
        against=against,
        deals=deals,
        seed=seed,
        out=out,
        allow_changed_agents=allow_changed_agents,
        threads=threads,
        cluster=cluster,
        progress=True,
        **common.game_options(game, players, settings),
    )
    if as_json:
        common.print_json(standings.to_dict())
        return
    print(f"{standings.env}: {deals:,} deals, seed {seed}; 95% intervals in brackets")
    for matchup in standings.matchups:
        _print_matchup(matchup)
    if len(standings.matchups) > 1:
        _print_all(standings.matchups)
    ratings = standings.to_dict()["ratings"]
    if standings.truncated:
        print(
            f"\n{standings.truncated:,} games were truncated. The intervals above allow for any "
            "end of them, and ratings leave out their deals."
        )
    if not ratings:
        return
    print("\nRatings on the Elo scale, which average 0:")
    common.print_table(
        ["agent", "rating"],
        [
            [each["agent"], "{rating:+z.0f} [{low:+z.0f}, {high:+z.0f}]".format(**each)]
            for each in ratings
        ],
    )


def _print_matchup(matchup: "Matchup") -> None:
    print(
        f"\n{matchup.challenger} against {matchup.field}: {matchup.games:,} games; "
        f"truncated: {matchup.truncated:,}, and {matchup.field_truncated:,} of the field alone"
    )
    common.print_table(
        ["role", "wins", "the field wins", "difference in points"],
        [
            [
                role,
                common.percent(score.win_rate),
                f"{score.baseline.estimate:.1%}",
                common.points(score.difference),
            ]
            for role, score in matchup.scores.items()
        ],
    )
    if matchup.totals:
        print(", ".join(f"{name}: {total:,}" for name, total in matchup.totals.items()))


def _print_all(matchups: list["Matchup"]) -> None:
    cells = {(m.challenger, m.field): common.points(m.scores["all"].difference) for m in matchups}
    challengers = list(dict.fromkeys(challenger for challenger, _ in cells))
    fields = sorted(
        {field for _, field in cells}, key=lambda name: [*challengers, name].index(name)
    )
    print("\nPoints that the row's agent gains over all roles, in a field of the column's:")
    common.print_table(
        ["", *fields],
        [[row, *(cells.get((row, field), "-") for field in fields)] for row in challengers],
    )
