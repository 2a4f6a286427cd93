"""The arguments and flags that several commands share."""

import functools
import inspect
import json
import re
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from simcore.inputs.errors import InputError, folded, listed, shown
from simcore.inputs.files import read_json, without_repeats
from simcore.inputs.to_json import to_json
from tablesim.games import GAMES, game_named

GameName = Annotated[str, typer.Argument(metavar="GAME", help=f"One of {listed(GAMES)}.")]
Games = Annotated[int, typer.Option(help="How many games to play.")]
Seed = Annotated[int, typer.Option(help="0 to 2^63 - 1.")]
Agents = Annotated[
    str, typer.Option(metavar="SPEC", help="One agent for all, or by role: scripted,cima=search.")
]
Players = Annotated[int | None, typer.Option(help="How many play, where a game allows a choice.")]
Settings = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="OPTION=VALUE",
        help="A game option, such as ruleset=full or card_counts.nuke=4. May be repeated.",
    ),
]
_Deck = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Play with this deck: a CSV as `tablesim deck` prints it."),
]
PositionFile = Annotated[
    Path | None, typer.Option("--position", metavar="FILE", help="Start from this JSON position.")
]
Threads = Annotated[int | None, typer.Option(help="[default: all cores]")]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask scheduler.")
]
AllowChangedAgents = Annotated[
    bool,
    typer.Option(
        "--allow-changed-agents", help="Resume although an agent's code or weights have changed."
    ),
]
GamesFolder = Annotated[
    str | None,
    typer.Option(metavar="DIR", help="Store the games here, and play only those it lacks."),
]
GameNumber = Annotated[int | None, typer.Option(help="The number of a game of a run.")]
Variant = Annotated[str | None, typer.Option(help="Which run, in a study's folder.")]
Lang = Annotated[str, typer.Option(help="en or zh-TW.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def with_deck(command: Callable[..., None]) -> Callable[..., None]:
    """A command that takes `--set` also takes `--deck FILE`, which is the setting `deck`."""
    parameters = list(inspect.signature(command).parameters.values())
    if not (places := [at for at, each in enumerate(parameters) if each.annotation == Settings]):
        return command
    settings = parameters[places[0]]

    @functools.wraps(command)
    def run(deck: str | None, **given: Any) -> None:
        if deck is not None:
            given[settings.name] = [*(given[settings.name] or ()), f"deck={json.dumps(deck)}"]
        command(**given)

    parameters.insert(places[0] + 1, settings.replace(name="deck", annotation=_Deck))
    vars(run)["__signature__"] = inspect.Signature(parameters)
    run.__annotations__ = command.__annotations__ | {"deck": _Deck}
    return run


def game_options(
    game: str, players: int | None, settings: list[str] | None, flag: str = "--set"
) -> dict[str, Any]:
    """The options that `--players` and `--set` give."""
    return game_named(game).with_settings({}, option_values(players, settings, flag).items())


def option_values(
    players: int | None, settings: list[str] | None, flag: str = "--set"
) -> dict[str, Any]:
    """By path, such as `card_counts.nuke`, and not yet checked against a game."""
    table = [] if players is None else [f"num_players={players}"]
    return named_values([*table, *(settings or ())], flag, "OPTION=VALUE")


def named_values(settings: list[str] | None, flag: str, form: str) -> dict[str, Any]:
    given: dict[str, Any] = {}
    for setting in settings or ():
        name, equals, text = setting.partition("=")
        if not equals:
            raise InputError(f"{flag} needs {form}, not {shown(setting)}")
        value = _value(text.strip())
        if given.setdefault(folded(name), value) != value:
            earlier = shown(given[folded(name)])
            raise InputError(f"{folded(name)} is given twice, as {earlier} and as {shown(value)}")
    return given


def _value(text: str) -> Any:
    """JSON, tables as in TOML, or else a word, or words with commas between them."""
    value = _json_or_word(text)
    if value == text and re.match(r"\[?\s*\{.*[=:]", text):
        try:
            return tomllib.loads(f"value = {text}")["value"]
        except (tomllib.TOMLDecodeError, RecursionError):
            raise InputError(
                f"{shown(text)} is neither JSON nor TOML; its words need quotation marks, which "
                """a shell keeps within '...', as in '{ do = "draw" }'"""
            ) from None
    if value == text and ("," in text or text.startswith("[")):
        return [
            _json_or_word(word.strip())
            for word in text.removeprefix("[").removesuffix("]").split(",")
            if word.strip()
        ]
    return value


def _json_or_word(text: str) -> Any:
    try:
        text = text.lower() if text.lower() in ("true", "false") else text
        return json.loads(text, object_pairs_hook=without_repeats)
    except InputError:
        raise
    except (ValueError, RecursionError):
        return text


def read_position(path: Path | None) -> Any:
    position = None if path is None else read_json(path, "the position", max_megabytes=1)
    if path is not None and position is None:
        raise InputError(f"the position {path} holds only null")
    return position


def print_json(data: Any) -> None:
    print(json.dumps(to_json(data), indent=2))


def print_table(header: list[str], rows: list[list[str]]) -> None:
    """The first column to the left, the others to the right."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    for first, *rest in (header, *rows):
        cells = [cell.rjust(width) for cell, width in zip(rest, widths[1:], strict=True)]
        print("   ".join([first.ljust(widths[0]), *cells]).rstrip())


def percent(interval: tuple[float, float, float]) -> str:
    return "{:.1%} [{:.1%}, {:.1%}]".format(*interval)


def points(interval: tuple[float, float, float]) -> str:
    return "{:+.1f} [{:+.1f}, {:+.1f}]".format(*(100 * value for value in interval))
