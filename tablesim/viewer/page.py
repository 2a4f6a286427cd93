"""The replay page: one file that holds every step of every view, already drawn."""

import html
import sys
from dataclasses import dataclass, field
from typing import Any

from simcore.display.language import Language, printable
from simcore.inputs.files import PathLike, check_replaceable, write_text
from tablesim.viewer.film import film
from tablesim.viewer.frame import rendered
from tablesim.viewer.recording import Recording
from tablesim.viewer.steps import Playback, Viewpoint
from tablesim.viewer.words import WORDS


@dataclass(frozen=True)
class Page:
    html: str = field(repr=False)

    def save(self, path: PathLike) -> None:
        check_replaceable(path, "a replay's page", '<meta name="generator" content="tablesim">')
        write_text(path, self.html)

    def _repr_html_(self) -> str:
        """In a frame of its own, so that the page and the notebook cannot touch one another."""
        style = "width: 100%; height: 700px; border: 0"
        return (
            f'<iframe title="Replay" sandbox="allow-scripts" style="{style}" '
            f'srcdoc="{html.escape(self.html)}"></iframe>'
        )


def page_of(
    recording: Recording,
    seat: Viewpoint,
    language: Language,
    review: bool = False,
    agent: Any = None,
) -> Page:
    """With a seat, nothing is in the page that this seat did not see: not the seed either."""
    recording.check_size()
    display, seats = recording.display, range(len(recording.replay.seats))
    views: list[Viewpoint] = [None, *seats] if seat is None else [seat]
    playback = Playback(recording, views)
    data = film(display, (playback.steps(view, language) for view in views), language)
    if review:
        from tablesim.viewer.reviewing import plain_reviews  # it loads the agents

        data["reviews"] = plain_reviews(recording, views, language, sys.stderr.isatty(), agent)
    return Page(
        rendered(
            "page.html",
            display,
            language,
            data,
            about=_about(recording, language) if seat is None else [],
            is_faithful=playback.is_faithful,
            view_keys=seat is None and language.say(WORDS["view_keys"], last=seats[-1]),
            views=[
                ("s", language.say(WORDS["spectator"]))
                if view is None
                else (view, display.seat_name(view, language))
                for view in views
            ],
        )
    )


def _about(recording: Recording, language: Language) -> list[str]:
    """For the spectator alone: agents are often given by role, and so betray it."""
    replay = recording.replay
    deal = ("Seed {seed}, game {number}", "種子 {seed}，第{number}場")
    players = [f"{seat}: {name}" for seat, name in zip(replay.seats, replay.players, strict=False)]
    about = [
        language.say(deal, seed=replay.seed, number=replay.number),
        replay.players[0] if len(set(replay.players)) == 1 else ", ".join(players),
        replay.note,
    ]
    return [printable(part) for part in about if part]
