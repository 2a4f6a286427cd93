"""How a game is shown to people.

All of it is made from a plain position and a plain log, or from the decider's view, so it cannot
show a seat more than that seat knows. No module that plays games imports this one.
"""

import itertools
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from simcore.display.drawing.shapes import Colour, Picture
from simcore.display.language import Language, Words, printable
from simcore.inputs.to_json import Plain


class Topic(NamedTuple):
    """A card, a character or anything else that a player may ask about."""

    id: str
    name: Words
    help: Words

    def explained(self, language: Language) -> str:
        name, help = language.say(self.name), language.say(self.help)
        return language.say(("{name}: {help}", "{name}：{help}"), name=name, help=help)


class Sentence(NamedTuple):
    text: str
    is_heading: bool
    """It begins a round or a turn, or ends the game."""
    speech: str = ""
    """The words of a line of talk, as they were typed. `text` ends with them, quoted."""


class Outcome(NamedTuple):
    """What an answer achieves at this table."""

    words: str = ""
    warns: bool = False
    """It harms the player or does nothing, so a person is asked to confirm it."""


class Choice(NamedTuple):
    """An answer as people see it. It has two actions if the second says which copy of a card."""

    actions: tuple[int, ...]
    words: str
    """Its name in a list."""
    phrase: str = ""
    """Its part of a sentence about the whole move, such as "paying Rob"."""
    outcome: Outcome = Outcome()
    text: str = ""
    """What a card reads, or what the table shows of a seat."""
    spots: Sequence[str] = ()
    """The parts of a picture that stand for it."""


class Question(NamedTuple):
    words: str
    """With its cause."""
    choices: Sequence[Choice]
    refusals: Sequence[Choice] = ()
    """The decider's other cards. They have no actions, and their outcome says why."""


class Team(NamedTuple):
    """Those who win together, as a graph of the chances shows them."""

    name: Words
    roles: Sequence[str]
    colour: Colour


_JOINER = "\u200d"  # within an emoji
WINNER = ("★ winner", "★ 獲勝")


def topics(names: Mapping[str, Words], help: Mapping[str, Words]) -> list[Topic]:
    return [Topic(id, names[id], help[id]) for id in names]


@dataclass(frozen=True, kw_only=True)
class Display:
    title: str
    rules: Words
    """In short, and without the goals."""
    turn: Sequence[Words] = ()
    """Its steps."""
    goals: Mapping[str, Words]
    """By role."""
    glossary: Sequence[Topic] = ()
    role_names: Mapping[str, Words]
    seat_name: Callable[[int, Language], str]
    sentence: Callable[[Plain, Sequence[str | None], Language], str]
    """(event, cards, language): one sentence for a run of events that differ only in the card."""
    told_together: Collection[str] = ()
    """The events that form such runs."""
    board: Callable[[Plain, Sequence[Plain], Language], str]
    """(position, log, language): the table as text."""
    picture: Callable[[Plain, Sequence[Plain], Language], Picture]
    narrow_picture: Callable[[Plain, Sequence[Plain], Language], Picture]
    """For a phone. Its height depends on the cards."""
    legend: Sequence[tuple[Picture, Words]] = ()
    teams: Mapping[str, Team]
    """By outcome."""
    always_asks: Callable[[Plain], bool]
    """(position, with its secrets): would the game wait here, whatever cards the decider held?"""
    question: Callable[[Any, Language, Any], Question]
    """(the decider's view, language, his view when this move began or else the same one)."""
    is_mid_move: Callable[[Plain, Iterable[Plain]], bool] = lambda *_: False
    """(the decider's position, the events since he answered): is it a further part of that move?"""
    topics_in_sight: Callable[[Plain, int], Sequence[Topic]] = lambda *_: ()
    """(position, seat): what its player needs to know now, the most needed first."""
    own_topics: Callable[[Plain, int], Sequence[str]] = lambda *_: ()
    """(position, seat): the ids of what its player should read before he begins."""
    annotated: Callable[[Sequence[Plain], Plain | None, Plain | None], list[Plain]] | None = None
    """(log, the positions at its start and end): the log, with what an onlooker can work out.

    An event that had no effect is marked `idle`.
    """

    def sentences(self, events: Iterable[Plain], language: Language) -> list[Sentence]:
        def kind_of(event: Plain) -> object:
            is_run = event["event"] in self.told_together
            return (event["event"], event.get("seat"), event.get("other")) if is_run else object()

        sentences = []
        for _, (first, *more) in itertools.groupby(events, kind_of):
            text = self.sentence(first, [event.get("card") for event in (first, *more)], language)
            is_heading = first["event"] in ("round", "turn", "end")
            speech = str(first["text"]) if first["event"] == "say" else ""
            speech = _JOINER.join(map(printable, speech.split(_JOINER)))
            sentences.append(Sentence(printable(text), is_heading, speech))
        return sentences
