"""An analysis: as values, as plain data and as text."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from simcore.display.language import Language, chance_text, columns, printable
from simcore.game import Plain
from simcore.play.match import Match
from simcore.play.showing import in_words, question_of
from tablesim.agents.python.view import determinize
from tablesim.analyst.analyst import Analyst, Guess

_MOST_PRINTED = 10
_DECIDES = ("To decide: {seat}. {question}", "由{seat}決定。{question}")
_HEADS = (("",), ("wins", "勝率"), ("95% interval", "95% 區間"), ("move", "行動"))
_INTERVAL = ("{low:.1%} to {high:.1%}", "{low:.1%} 到 {high:.1%}")
_MORE = (
    "{count} worse moves are left out; --json has them.",
    "另有{count}個較差的行動，見 --json。",
)
_METHOD = ("By {agent}, with {budget:,} playouts.", "由 {agent} 模擬{budget:,}次。")


class Move(NamedTuple):
    actions: list[str]
    """To be played one after the other."""
    win_chance: float
    low: float
    high: float


@dataclass(frozen=True)
class Analysis:
    seat: int
    moves: list[Move]
    """The best first."""
    roles: list[dict[str, float]]
    """By seat, the chance of each role in play."""
    agent: str
    budget: int
    _world: Match = field(repr=False, compare=False)

    def to_dict(self) -> Plain:
        """What `--json` prints."""
        moves = [move._asdict() for move in self.moves]
        return {
            "seat": self.seat,
            "moves": moves,
            "roles": self.roles,
            "agent": self.agent,
            "budget": self.budget,
        }

    def __str__(self) -> str:
        return text_of(self, Language.ENGLISH)


def analysis_of(analyst: Analyst, match: Match, seed: int, guess: Guess | None = None) -> Analysis:
    names, view = analyst.setup.action_names, match.view(match.decider)
    moves = [
        Move([names[action] for action in actions], *chance)
        for actions, chance in analyst.rank(view, seed, guess=guess)
    ]
    about = analyst.agent.name, analyst.budget, determinize(analyst.setup, view)
    return Analysis(view.core.decider, moves, analyst.roles(view), *about)


def _words_of(analysis: Analysis, move: Move, language: Language) -> str:
    world = analysis._world
    return in_words(world, tuple(map(world.setup.action_names.index, move.actions)), language)


def role_rows(analysis: Analysis, language: Language) -> list[list[str]]:
    """A table of the seats whose roles are in doubt, with its head. Empty if there are none."""
    display = analysis._world.setup.display
    hidden = {
        seat: row for seat, row in enumerate(analysis.roles) if sum(map(bool, row.values())) > 1
    }
    ids = [id for id in analysis.roles[0] if any(row[id] for row in hidden.values())]
    rows = [
        [display.seat_name(seat, language), *(chance_text(row[id]) for id in ids)]
        for seat, row in hidden.items()
    ]
    return rows and [["", *(language.say(display.role_names[id]) for id in ids)], *rows]


def text_of(analysis: Analysis, language: Language) -> str:
    display, position = analysis._world.setup.display, analysis._world.position(analysis.seat)
    seat = display.seat_name(analysis.seat, language)
    question = question_of(analysis._world, language).words
    parts = [
        display.board(position, [], language).splitlines(),
        [language.say(_DECIDES, seat=seat, question=question), *_move_lines(analysis, language)],
        columns(role_rows(analysis, language)),
        [language.say(_METHOD, agent=analysis.agent, budget=analysis.budget)],
    ]
    return "\n\n".join("\n".join(map(printable, lines)) for lines in parts if lines)


def _move_lines(analysis: Analysis, language: Language) -> Iterator[str]:
    rows = [
        [
            f"{number:>2}.",
            f"{move.win_chance:.1%}".rjust(6),
            language.say(_INTERVAL, **_rounded_outwards(move)),
            _words_of(analysis, move, language),
        ]
        for number, move in enumerate(analysis.moves[:_MOST_PRINTED], start=1)
    ]
    yield from columns([[language.say(head) for head in _HEADS], *rows])
    if more := len(analysis.moves) - len(rows):
        yield language.say(_MORE, count=more)


def _rounded_outwards(move: Move) -> dict[str, float]:
    """So that only a proof reads as having no width."""
    return {"low": math.floor(1000 * move.low) / 1000, "high": math.ceil(1000 * move.high) / 1000}
