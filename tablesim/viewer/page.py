"""The replay page: one file that holds every step of every view, already drawn."""

import html
from dataclasses import dataclass, field
from typing import Any

import jinja2

from simcore.display.drawing.svg import Elements
from simcore.display.interface import Sentence
from simcore.display.language import Language, printable
from simcore.inputs.errors import InputError
from simcore.inputs.files import PathLike, check_replaceable, write_text
from tablesim.viewer.recording import Recording
from tablesim.viewer.steps import Playback, View

MAX_ACTIONS = 10_000
MAX_EVENTS = 100_000

_WORDS = {
    "spectator": ("Spectator", "觀戰"),
    "view": ("Whose view", "視角"),
    "first": ("First step (Home)", "第一步 (Home)"),
    "back": ("Back (←)", "上一步 (←)"),
    "play": ("Play", "播放"),
    "pause": ("Pause", "暫停"),
    "next": ("Forward (→)", "下一步 (→)"),
    "last": ("Last step (End)", "最後一步 (End)"),
    "step": ("Step", "步驟"),
    "speed": ("Steps a second", "每秒步數"),
    "log": ("Log", "紀錄"),
    "keys": (
        "← → step · ↑ ↓ turn · Space play · 0-7 seat · S spectator · point at a card for its text",
        "← → 步驟 · ↑ ↓ 回合 · 空白鍵 播放 · 0-7 座位 · S 觀戰 · 游標移到牌上可看說明",
    ),
    "changed": (
        "Today's rules do not play this game as the file has it, so the pictures stop where they "
        "differ. The log is the file's. tablesim replay --verify names the difference.",
        "目前的規則無法重現這個檔案的遊戲，圖只畫到出現差異為止，紀錄則照檔案顯示。"
        "tablesim replay --verify 可以指出差異。",
    ),
    "no_picture": ("No picture for this step.", "這一步沒有圖。"),
    "no_script": ("This page needs JavaScript.", "這個頁面需要 JavaScript。"),
}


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


def page_of(recording: Recording, seat: View, language: Language) -> Page:
    """With a seat, nothing is in the page that this seat did not see: not the seed either."""
    replay = recording.replay
    if len(replay.actions) > MAX_ACTIONS or len(replay.log) > MAX_EVENTS:
        raise InputError(
            f"a page holds up to {MAX_ACTIONS:,} actions and {MAX_EVENTS:,} events, "
            f"and this game has {len(replay.actions):,} and {len(replay.log):,}; print its log"
        )
    views: list[View] = [None, *range(len(replay.seats))] if seat is None else [seat]
    playback = Playback(recording, views)
    words = {key: language.say(words) for key, words in _WORDS.items()}
    templates = jinja2.Environment(loader=jinja2.PackageLoader(__package__, "."), autoescape=True)
    templates.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return Page(
        templates.get_template("page.html").render(
            language=language.value,
            words=words,
            title=recording.display.title,
            about=_about(recording, language) if seat is None else [],
            is_faithful=playback.is_faithful,
            views=[
                ("s", words["spectator"])
                if view is None
                else (view, recording.display.seat_name(view, language))
                for view in views
            ],
            data=_data(playback, views, language),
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


def _data(playback: Playback, views: list[View], language: Language) -> dict[str, Any]:
    """A step is its count of events, and the indices of its picture and of its sentences."""
    elements, size = Elements(), (1, 1)
    sentences: dict[Sentence, int] = {}
    steps: list[list[Any]] = []
    for view in views:
        steps.append([])
        for events, picture, told in playback.steps(view, language):
            size = (picture.width, picture.height) if picture else size
            indices = [sentences.setdefault(sentence, len(sentences)) for sentence in told]
            steps[-1].append((events, picture and elements.add(picture), indices))
    return {"size": size, "elements": elements.all, "sentences": list(sentences), "views": steps}
