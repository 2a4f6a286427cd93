"""Watching a game again: its log in sentences, and a page that needs no server or network."""

from typing import Any

from simcore.display.language import Language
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
) -> Page:
    """The replay page of a game, which shows inline in a notebook.

    `source` is an env, a replay file, or a run's folder with the number of a `game` and perhaps a
    `variant`. With `seat`, the page holds only what that seat saw. `review` adds a graph of the
    chances, and the decisions that lost most. `agents` names your own, for an older folder.
    """
    language = Language.named(lang)
    recording = recording_of(source, game, variant, agents)
    return page_of(recording, recording.seat_named(seat), language, review)
