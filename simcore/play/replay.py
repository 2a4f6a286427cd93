"""Replays. The file holds the whole log, so it can still be read after a rule is corrected."""

import itertools
import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import StrictStr

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError
from simcore.inputs.files import PathLike, check_replaceable, read_json, write_text
from simcore.inputs.formats import REPLAY
from simcore.inputs.schema import Schema, whole
from simcore.play.match import Match
from simcore.setup import Setup
from simcore.state import MAX_SEATS
from simcore.streams import MAX_SEED

MAX_MEGABYTES = 200


class Said(Schema):
    after: Annotated[int, whole(0, 10**9)]
    """How many actions had been made."""
    text: StrictStr


class Swapped(Schema):
    """The first card that this seat is dealt."""

    seat: Annotated[int, whole(0, MAX_SEATS - 1)]
    card: StrictStr


class Replay(Schema):
    format: StrictStr = REPLAY.name
    version: int = REPLAY.version
    game: StrictStr
    game_version: Annotated[int, whole(0, 10**6)]
    options: Plain
    position: Plain | None = None
    swap: Swapped | None = None
    seed: Annotated[int, whole(0, MAX_SEED)]
    number: Annotated[int, whole(0, MAX_SEED)]
    seats: list[StrictStr]
    players: list[StrictStr] = []
    """Who played each seat, if that is known."""
    note: StrictStr = ""
    winner: StrictStr | None = None
    actions: list[StrictStr]
    talk: list[Said] = []
    log: list[Plain]

    @classmethod
    def of(cls, match: Match, players: list[str] | None = None, note: str = "") -> Self:
        if match.resampled:
            raise InputError("a resampled game has no history that could be played again")
        setup = match.setup
        return cls(
            game=match.game.id,
            game_version=match.game.version,
            options=setup.options.plain(),
            position=setup.position,
            seed=match.seed,
            number=match.number,
            seats=setup.agent_names,
            players=players or [],
            note=note,
            winner=match.winner,
            actions=[setup.action_names[action] for action in match.actions],
            talk=[
                Said(after=after, text=line.text)
                for after, line in zip(match.said_after, match.talk, strict=True)
            ],
            log=match.log(),
        )

    @classmethod
    def load(cls, path: PathLike) -> Self:
        data = read_json(path, "the replay", MAX_MEGABYTES)
        if not isinstance(data, dict) or data.get("format") != REPLAY.name:
            raise InputError(f"{path} is not a tablesim replay")
        data = REPLAY.upgraded(data, data.get("version"), path) | {"version": REPLAY.version}
        return cls.parse(data, f"the replay {path} is damaged at")

    def save(self, path: PathLike) -> None:
        """One event a line, so that two replays can be compared with diff."""
        check_replaceable(path, "a replay", REPLAY.name)
        data = self.plain()
        events = ",\n".join(f"  {_json(event)}" for event in data.pop("log"))
        head = "".join(f' "{key}": {_json(value)},\n' for key, value in data.items())
        write_text(path, f'{{\n{head} "log": [\n{events}\n ]\n}}\n')

    def steps(self, game: Game) -> Iterator[Match]:
        """Play it again: the same match at the deal, and after each action with its talk."""
        match = Match(Setup(game, self.options, self.position), self.seed, self.number)
        talk = defaultdict(list)
        for said in self.talk:
            talk[said.after].append(said.text)
        for made, action in enumerate([None, *self.actions]):
            if action is not None:
                match.step(action)
            for text in talk[made]:
                match.say(text)
            yield match

    def first_difference(self, game: Game) -> str | None:
        """Where today's rules depart from the file; None if they play the same game."""
        steps, refusal = self.steps(game), None
        match = next(steps)
        try:
            *_, match = match, *steps
        except InputError as error:
            refusal = f"action {len(match.actions) + 1} is refused: {error}"
        for index, (then, now) in enumerate(itertools.zip_longest(self.log, match.log()), start=1):
            if now is None and refusal:
                break
            if then != now:
                return f"event {index} is {_json(then)} in the file, but {_json(now)} when played"
        if not refusal and match.winner != self.winner:
            return f"the winner is {self.winner} in the file, but {match.winner} when played"
        return refusal


def _json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False)
