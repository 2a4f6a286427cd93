"""An agent that raises or answers illegally stops the run. It is never counted as a loss."""

import os
import sys
import tempfile
import traceback
from collections.abc import Sequence
from pathlib import Path

from simcore.inputs.errors import InputError, shown
from simcore.native import NOBODY
from simcore.play.match import Match
from simcore.play.replay import Replay
from tablesim.agents.base import BadAnswerError, CompiledAgent, action_in
from tablesim.agents.seating import Seating


class AgentError(InputError):
    """Its `replay` file ends just before the agent's answer."""

    def __init__(self, message: str, game_number: int, seat: int, replay: Path) -> None:
        super().__init__(message, game_number, seat, replay)
        self.game_number, self.seat, self.replay = game_number, seat, replay

    def __str__(self) -> str:
        return str(self.args[0])


def _place(error: BaseException) -> str:
    """The innermost line in the agent's own file, the first that is not ours or a library's."""
    others = {"tablesim", "simcore", *sys.stdlib_module_names}
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if str(frame.f_globals.get("__name__")).partition(".")[0] not in others
    ]
    places = [place for place in places if "site-packages" not in place[0]] or places
    own = [f" at {file}:{line}" for file, line in places if file == places[0][0]]
    return own[-1] if own else ""


def problem_with(answer: object) -> str:
    """In one line, what is wrong with an agent's illegal answer or its exception."""
    if isinstance(answer, BadAnswerError):
        return str(answer.args[1])
    if not isinstance(answer, BaseException):
        return f"{shown(answer)} is not a legal action"
    is_ours = type(answer) is InputError
    return " ".join((str(answer) if is_ours else f"it raised {answer!r}{_place(answer)}").split())


def failure_at(match: Match, seating: Seating, error: BaseException) -> AgentError:
    seat = match.decider
    message = (
        f"the agent {seating.member_of(match, seat).name} failed in game {match.number}, "
        f"seat {seat} ({match.setup.agent_names[seat]}): {problem_with(error)}"
    )
    handle, path = tempfile.mkstemp(".json", f"tablesim-{match.game.id}-game-{match.number}-")
    os.close(handle)
    Replay.of(match, seating.names(match), message).save(path)
    failure = AgentError(f"{message}; replay: {path}", match.number, seat, Path(path))
    failure.__cause__ = error
    return failure


def let_move(match: Match, seating: Seating) -> None:
    """The deciding seat's agent makes its move."""
    try:
        match.step(seating.decide(match))
    except (Exception, SystemExit) as error:
        raise failure_at(match, seating, error) from error


def diagnose(
    seating: Seating, seed: int, number: int, answers: Sequence[object], learner: int = NOBODY
) -> Exception:
    """Play a failed game again up to the fault."""
    try:
        played_again(seating, seed, number, answers, learner)
    except AgentError as failure:
        return failure
    return RuntimeError(f"game {number} failed, but not when it was played again")


def played_again(
    seating: Seating, seed: int, number: int, answers: Sequence[object], learner: int = NOBODY
) -> Match:
    """A game as far as `answers` go.

    Python agents and a `learner` seat are not asked twice: `answers` has what they said or raised,
    and before an answer of the learner's perhaps a `Seating` that took over there.
    """
    match, recorded = Match(seating.setup, seed, number), list(reversed(answers))
    while not match.over:
        while match.decider == learner and recorded and isinstance(recorded[-1], Seating):
            seating = recorded[-1]
            recorded.pop()
            match.forget()
        agent = None if match.decider == learner else seating.agent_of(match, match.decider)
        if not recorded and not isinstance(agent, CompiledAgent):
            break
        try:
            answer = agent.decide(match) if isinstance(agent, CompiledAgent) else recorded.pop()
            if isinstance(answer, BaseException):
                raise answer
            match.step(action_in(answer, match))
        except (Exception, SystemExit) as error:
            raise failure_at(match, seating, error) from error
    return match
