"""An env's render modes: whose view, and in which language."""

import sys
import warnings
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.display.language import Language
from simcore.game import Plain
from simcore.inputs.errors import known_id
from simcore.play.match import Match
from simcore.play.showing import story_of, watchers_of

RENDER_MODES = ("human", "ansi", "rgb_array")
RENDER_FPS = 2
RENDER_KEYS = ("render_view", "lang")
"""The keywords of an env that are not options of its game."""
_SELECTED, _SPECTATOR = "selected", "spectator"
_SUIT_LETTERS = dict(zip("♠♥♦♣", "SHDC", strict=True))

Frame = str | npt.NDArray[np.uint8] | None


def check_render_mode(mode: object) -> str | None:
    return None if mode is None else known_id("render_mode", mode, RENDER_MODES)


def warn_of_no_mode() -> None:
    warnings.warn("render() needs an env that was made with a render_mode", stacklevel=3)


def _print(text: str) -> None:
    """The output is the user's program's, so the text is fitted to its encoding."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    for suit, letter in _SUIT_LETTERS.items():
        if not suit.encode(encoding, "ignore"):
            text = text.replace(suit, letter)
    print(text.encode(encoding, "replace").decode(encoding), end="\n\n")


class Renderer:
    def __init__(self, agents: Sequence[str], keywords: Mapping[str, Any]) -> None:
        views = [_SELECTED, _SPECTATOR, *agents]
        self._view = known_id("render_view", keywords.get("render_view", _SELECTED), views)
        self._seat = agents.index(self._view) if self._view in agents else None
        self._language = Language.named(keywords.get("lang", Language.ENGLISH.value))

    def may_pause_at(self, match: Match) -> bool:
        return self._seat is None or self._seat in watchers_of(match)

    def render(self, mode: str, match: Match, selected: int) -> Frame:
        if mode == "rgb_array":
            return self.pixels(match, selected)
        if mode == "ansi":
            return self.text(match, selected)
        _print(self.text(match, selected))
        return None

    def text(self, match: Match, selected: int) -> str:
        return match.setup.display.board(*self._seen(match, selected), self._language)

    def pixels(self, match: Match, selected: int) -> npt.NDArray[np.uint8]:
        from simcore.display.drawing.pixels import pixels

        return pixels(match.setup.display.picture(*self._seen(match, selected), self._language))

    def _seen(self, match: Match, selected: int) -> tuple[Plain, list[Plain]]:
        seat = selected if self._view == _SELECTED else self._seat
        return match.position(seat), story_of(match, seat)
