"""Watching a game again: its log in sentences, and a page that needs no server or network."""

from typing import Any

from simcore.display.language import Language
from simcore.inputs.errors import InputError
from tablesim.viewer.page import Page, page_of
from tablesim.viewer.recording import recording_of

__all__ = ["Page", "show"]


def show(
    source: Any,
    *,
    game: int | None = None,
    variant: str | None = None,
    agents: Any = None,
    seat: int | str | None = None,
    lang: str = "en",
    review: bool = False,
    agent: Any = None,
) -> Page:
    """The replay page of a game, which shows inline in a notebook.

    `source` is an env, a replay file, or a run's folder with the number of a `game` and perhaps a
    `variant`. With `seat`, the page holds only what that seat saw. `review` adds a graph of the
    chances, and the decisions that lost most, as `agent` judges them. `agents` names your own
    players, for an older folder.
    """
    if agent is not None and not review:
        raise InputError("agent names who reviews the game, so it needs review=True")
    language = Language.named(lang)
    recording = recording_of(source, game, variant, agents)
    return page_of(recording, recording.seat_named(seat), language, review, agent)
