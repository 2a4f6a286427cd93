"""`tablesim replay`."""

from pathlib import Path
from typing import Annotated

import typer

from simcore.errors import InputError, known_id, shown


def replay(
    file: Annotated[Path, typer.Argument(help="A replay.")],
    seat: Annotated[
        str | None, typer.Option(help="Show what this seat saw, by name or number. [default: all]")
    ] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Play it again, and name the first difference.")
    ] = False,
) -> None:
    """Print a game's log, or check it against today's rules."""
    from simcore.replay import Replay
    from tablesim.experiments.games import game_named

    saved = Replay.load(file)
    game = game_named(saved.game)
    if verify:
        difference = saved.first_difference(game)
        print(f"Different: {difference}" if difference else "The same: every event and the winner.")
        raise typer.Exit(1 if difference else 0)
    numbers = {str(number): name for number, name in enumerate(saved.seats)}
    viewer = (
        None if seat is None else saved.seats.index(known_id("seat", seat, saved.seats, numbers))
    )
    lines = []
    for index, event in enumerate(saved.log, start=1):
        try:
            lines.append(
                game.sentence(event if viewer is None else game.seen_from([event], viewer)[0])
            )
        except (LookupError, TypeError, ValueError, AttributeError):
            raise InputError(
                f"the replay {file} is damaged at event {index}: {shown(event)}"
            ) from None
    print("\n".join(lines))
