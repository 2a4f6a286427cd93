"""How a game is shown to people.

All of it is made from a plain position and a plain log, so one seat's view cannot show more than
that seat knows. No module that plays games imports this one.
"""

import itertools
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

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


class Team(NamedTuple):
    """Those who win together, as a graph of the chances shows them."""

    name: Words
    roles: Sequence[str]
    colour: Colour


WINNER = ("★ winner", "★ 獲勝")


def topics(names: Mapping[str, Words], help: Mapping[str, Words]) -> list[Topic]:
    return [Topic(id, names[id], help[id]) for id in names]


@dataclass(frozen=True, kw_only=True)
class Display:
    title: str
    rules: Words
    """In short, and without the goals."""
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
    spots: Callable[[str, Plain, Language], Sequence[str]] = lambda *_: ()
    """(action name, the decider's position, language): the parts of a picture that stand for it."""
    teams: Mapping[str, Team]
    """By outcome."""
    always_asks: Callable[[Plain], bool]
    """(position, with its secrets): would the game wait here, whatever cards the decider held?"""
    question: Callable[[Plain, Language], str]
    """(the decider's position, language): what he is being asked."""
    answer: Callable[[str, Plain, Language], str]
    """(action name, the decider's position, language): a legal action in words."""
    brief_answer: Callable[[str, Plain, Language], str]
    """Likewise, without the text of a card or what the table shows."""
    is_mid_move: Callable[[Plain], bool] = lambda _: False
    """(the decider's position): is he asked for a further part of a move that he has begun?"""
    topics_in_sight: Callable[[Plain, int], Sequence[Topic]] = lambda *_: ()
    """(position, seat): what its player needs to know now, the most needed first."""
    own_topics: Callable[[Plain, int], Sequence[str]] = lambda *_: ()
    """(position, seat): the ids of what its player should read before he begins."""
    listed_last: Collection[str] = ()
    """Actions that are seldom meant, and so must not head a list of moves."""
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
            sentences.append(Sentence(printable(text), first["event"] in ("round", "turn", "end")))
        return sentences
