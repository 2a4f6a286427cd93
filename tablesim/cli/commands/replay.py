"""`tablesim replay`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from simcore.inputs.errors import InputError, folded
from simcore.inputs.files import check_replaceable, path_of, start_of
from simcore.inputs.formats import REPLAY
from simcore.inputs.locks import locked
from tablesim.cli import common

if TYPE_CHECKING:
    from tablesim.viewer.recording import Recording


def replay(
    source: Annotated[
        str, typer.Argument(help="A replay file; or, with --game, a run's folder or a game's name.")
    ],
    seat: Annotated[
        str | None, typer.Option(help="Only what this seat saw, by name or number. [default: all]")
    ] = None,
    lang: common.Lang = "en",
    html: Annotated[str | None, typer.Option(metavar="OUT", help="Write a page.")] = None,
    save: Annotated[str | None, typer.Option(metavar="FILE", help="Write the replay.")] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it again, and name the first difference.")
    ] = False,
    review: Annotated[
        bool,
        typer.Option("--review", help="Find the decisions that lost most; a page gets a graph."),
    ] = False,
    agent: Annotated[
        str | None, typer.Option(metavar="SPEC", help="Who reviews.  [default: search]")
    ] = None,
    game: common.GameNumber = None,
    variant: common.Variant = None,
    seed: Annotated[int | None, typer.Option(help="As given to simulate. [default: 0]")] = None,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="SPEC",
            help="As given to simulate; of an older folder, your own. [default: neural]",
        ),
    ] = None,
    players: common.Players = None,
    settings: common.Settings = None,
    position: common.PositionFile = None,
) -> None:
    """Print a game's log, make a page of it, or check it against today's rules."""
    from simcore.display.language import Language
    from tablesim.experiments.runs.play.job import Job
    from tablesim.games import default_agent, game_named
    from tablesim.viewer.recording import Recording, recording_of

    language = Language.named(lang)
    _check_distinct(source, html, save)
    if agent is not None and not review:
        raise InputError("--agent names who reviews, so it needs --review; --agents names players")
    if _is_game(source, game):
        if game is None or variant is not None:
            raise InputError(f"replay {source} needs --game NUMBER, and takes no --variant")
        options = common.game_options(source, players, settings)
        spec = default_agent(game_named(source)) if agents is None else agents
        job = Job.of(source, spec, seed or 0, options, common.read_position(position))
        recording = Recording(job.replay(game))
    elif settings or any(flag is not None for flag in (seed, players, position)):
        raise InputError(
            "--seed, --players, --set and --position go with a game's name; "
            "a file or a folder has its own"
        )
    else:
        recording = recording_of(source, game, variant, agents)
    viewer = recording.seat_named(seat)
    if save is not None:
        _save(recording, save)
    if html is not None:
        from tablesim.viewer.page import page_of

        page_of(recording, viewer, language, review, agent).save(html)
    elif review:
        from tablesim.viewer.reviewing import review_lines

        print(*review_lines(recording, viewer, language, agent), sep="\n")
    if verify:
        _verify(recording)
    if not (html or save or verify or review):
        for sentence in recording.display.sentences(recording.log(viewer), language):
            print(sentence.text)


def _is_game(source: str, number: int | None) -> bool:
    """A run's folder that is named like a game needs its path: ./bang"""
    from tablesim.games import GAMES

    return folded(source) in GAMES and (number is not None or not Path(source).is_file())


def _check_distinct(source: str, html: str | None, save: str | None) -> None:
    if html and os.path.realpath(html) in map(os.path.realpath, (source, save or source)):
        raise InputError(f"--html {html} would overwrite the replay; name another file")


def _save(recording: "Recording", file: str) -> None:
    """Never over another game, which somebody may be playing."""
    check_replaceable(file, "a replay", REPLAY.name)
    with locked(path_of(file)):
        if start_of(file) and recording.replay.load(file) != recording.replay:
            raise InputError(f"{file} holds another game; name another file")
        recording.replay.save(file)


def _verify(recording: "Recording") -> None:
    from simcore.display.language import printable

    if difference := recording.replay.first_difference(recording.game):
        print(f"Different: {printable(difference)}")
        raise typer.Exit(1)
    print("The same: every event and the winner.")
