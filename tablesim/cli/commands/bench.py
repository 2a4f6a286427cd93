"""`tablesim bench`."""

import sys
from typing import TYPE_CHECKING, Annotated, Any

import typer

from simcore.inputs.errors import InputError, known_id, whole_number
from simcore.inputs.to_json import to_json
from tablesim import __version__
from tablesim.cli import common
from tablesim.experiments.stats.intervals import Interval

if TYPE_CHECKING:
    from tablesim.experiments.bench.speed import Measured, Spread
    from tablesim.experiments.bench.tasks import RoleScore

_ROUNDS, _ROUND_SECONDS = 5, 0.5


def bench(
    suite: Annotated[
        bool, typer.Option("--suite", help="Score agents on the fixed tasks.")
    ] = False,
    agent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SPEC",
            help="Score this agent on the suite. Repeat METHOD=SPEC for a method's training seeds.",
        ),
    ] = None,
    task: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A task, or a group: v1, v2, v3, GAME, GAME-v2, GAME-v3, roles-v2. "
            "May be repeated.  [default: v1]",
        ),
    ] = None,
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Store the suite's games and tables here, and resume."),
    ] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Check that this install plays the recorded games.")
    ] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PART",
            help="Time only runner, threads, scripted, neural, decisions, vector, compact, aec, "
            "scaling, network, search or start; or compile, which runs only when named. "
            "May be repeated.",
        ),
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(help=f"Of each timing, 1 to 100.  [default: {_ROUNDS}]")
    ] = None,
    threads: Annotated[int | None, typer.Option(help="For --suite and --verify.")] = None,
    as_json: common.AsJson = False,
) -> None:
    """Measure speed beside other libraries, score agents, or verify an install."""
    scoring = bool(suite or agent or task)
    if scoring + verify + bool(only) > 1:
        raise InputError("choose one of --suite, --verify and --only")
    if (scoring or verify) and rounds is not None:
        raise InputError("--rounds does nothing with --suite or --verify; leave it out")
    if not (scoring or verify) and threads is not None:
        raise InputError("--threads does nothing here, since each timing sets its own")
    if out is not None and not scoring:
        raise InputError("--out goes with --suite")
    if scoring:
        _suite(agent or [], task or [], out, threads, as_json)
    elif verify:
        _verify(threads, as_json)
    else:
        rounds = whole_number("rounds", _ROUNDS if rounds is None else rounds, 1, 100)
        _speed(only or [], rounds, as_json)


def _suite(
    agents: list[str], tasks: list[str], out: str | None, threads: int | None, as_json: bool
) -> None:
    from tablesim import experiments
    from tablesim.agents import make_agent
    from tablesim.experiments.bench import suite
    from tablesim.experiments.leagues.entrants import named_spec

    entries, methods = [named_spec(text) for text in agents], dict[str, list[str]]()
    for name, spec in entries:
        methods.setdefault(name or "", []).append(spec)
    if "" in methods and len(methods) > 1:
        raise InputError("write every --agent as METHOD=SPEC, or none")
    players = [make_agent(spec) for _, spec in entries]
    names = suite.tasks_named(tasks, players)
    to_play = [name for name in names if name in suite.TASKS]
    to_infer = [name for name in names if name not in to_play]
    if out is not None and not to_play:
        raise InputError("--out stores games, and role inference plays none; leave it out")
    # First, since it is quick to refuse an agent that only plays.
    inferred = list(suite.score_roles(players, to_infer, True)) if to_infer else []
    report: Any = {"tablesim": __version__, "seed": suite.SEED, "scores": [], "table": []}
    if to_play:
        given = methods.get("", methods) or None
        report = experiments.suite(
            given, tasks=to_play, out=out, threads=threads, progress=True
        ).to_dict()
    if as_json:
        roles = [{"task": name, **to_json(score)} for name, score in inferred]
        common.print_json(report | ({"role_scores": roles} if roles else {}))
        return
    if to_play:
        header = ["task", "agent", "games", "wins [95%]", "points over the field"]
        common.print_table(header, [_played_cells(each) for each in report["scores"]])
    if pooled := [row for row in report["table"] if row["seeds"] > 1]:
        header = ["task", "method", "seeds", "wins [95%]"]
        common.print_table(header, [_pooled_cells(row) for row in pooled])
    if inferred:
        header = ["task", "entrant", "moments", "log loss [95%]", "gain on the prior"]
        common.print_table(header, [[name, *_inferred_cells(each)] for name, each in inferred])
    print(f"tablesim {__version__}")
    if not tasks:
        print("Version 2 of the suite is --task v2 and --task roles-v2.", file=sys.stderr)


def _played_cells(matchup: Any) -> list[str]:
    score = {key: Interval(**each) for key, each in matchup["scores"]["all"].items()}
    figures = common.percent(score["win_rate"]), common.points(score["difference"])
    return [matchup["task"], matchup["challenger"], f"{matchup['games']:,}", *figures]


def _pooled_cells(row: Any) -> list[str]:
    wins = Interval(row["win_rate"], row["low"], row["high"])
    return [row["task"], row["method"], str(row["seeds"]), common.percent(wins)]


def _inferred_cells(score: "RoleScore") -> list[str]:
    figures = ("{:.3f} [{:.3f}, {:.3f}]".format(*each) for each in (score.log_loss, score.gain))
    return [score.entrant, f"{score.moments:,}", *figures]


def _verify(threads: int | None, as_json: bool) -> None:
    from tablesim.experiments.bench.verify import checks

    done = list(checks(threads))
    same = all(check.played == check.recorded for check in done)
    if as_json:
        common.print_json({"same": same, "checks": done})
    else:
        for check in done:
            verdict = "same" if check.played == check.recorded else f"DIFFERS from {check.recorded}"
            print(check.played, verdict, " ".join(f"{key}={check.run[key]}" for key in check.run))
        print(f"This install {'plays' if same else 'does not play'} the recorded games.")
    raise typer.Exit(0 if same else 1)


def _speed(only: list[str], rounds: int, as_json: bool) -> None:
    from tablesim.experiments.bench import speed

    usual = [*speed.PARTS, "search", "start"]
    parts = [known_id("part", part, [*usual, "compile"]) for part in only] or usual
    measured = []
    for row in speed.compare(parts, rounds, _ROUND_SECONDS):
        print(f"timed: {row.part}, {row.game}", file=sys.stderr)
        measured.append(row)
    seconds = speed.start_times(rounds) if "start" in parts else {}
    seconds |= speed.decision_times(rounds) if "search" in parts else {}
    seconds |= speed.compile_times() if "compile" in parts else {}
    machine = speed.machine()
    if as_json:
        common.print_json(machine | {"comparisons": measured, "seconds": seconds})
        return
    print(f"{machine['processor']}, {machine['cores']} cores")
    print(", ".join(f"{name} {version}" for name, version in machine["versions"].items()))
    print(
        "State:", ", ".join(f"{game} {size} bytes" for game, size in machine["state_bytes"].items())
    )
    print(f"Medians of {rounds} rounds, with the lowest and highest in brackets.\n")
    if measured:
        header = ["part", "decisions/s", "games/s", "peer", "its decisions/s", "ratio"]
        common.print_table(header, [_row(row) for row in measured])
    for name, spread in seconds.items():
        print(f"{name}: {_spread(spread)} s")


def _short(number: float) -> str:
    scale, suffix = (1e6, "M") if number >= 1e6 else (1e3, "k") if number >= 1e3 else (1, "")
    return f"{number / scale:.3g}{suffix}"


def _spread(spread: "Spread") -> str:
    return "{} [{}, {}]".format(*map(_short, spread))


def _row(row: "Measured") -> list[str]:
    return [
        f"{row.part}, {row.game}",
        _spread(row.ours.decisions),
        _short(row.ours.games.median) if row.ours.games.median else "-",
        row.peer_name,
        _spread(row.peer.decisions) if row.peer else "-",
        _spread(row.ratio) if row.ratio else "-",
    ]
