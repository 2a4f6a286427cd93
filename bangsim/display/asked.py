"""The decider's view and his language, from which his question and its answers are worded."""

from collections.abc import Sequence

from bangsim.content.faces import FACE_NAMES
from bangsim.display.help import Wording
from bangsim.display.text import card_list, seat_name
from bangsim.rows import title_of
from bangsim.state import State, Step
from simcore.display.language import Words
from simcore.native import bits


class Asked:
    def __init__(self, view: State, language: Wording) -> None:
        self.view, self.language, self.catalog = view, language, language.glossary.catalog
        self.now, self.step = view.pending.now, Step(view.pending.now.step)
        self.me = view.core.decider
        self.player = view.seats[self.me]

    def say(self, words: Words, /, **values: object) -> str:
        return self.language.say(words, **values)

    def together(self, *sentences: str) -> str:
        return self.say((" ", "")).join(filter(None, sentences))

    def id(self, card: int) -> str:
        return self.catalog.cards[title_of(self.view, card)].id

    def plain(self, card: int) -> str:
        return f"{self.id(card)}:{FACE_NAMES[self.view.face[card]]}"

    def card(self, card: int) -> str:
        return card_list([self.plain(card)], self.language)

    def any_of(self, copies: Sequence[int]) -> str:
        """Without a face, if the rules pick one of several."""
        return self.title(title_of(self.view, copies[0])) if copies[1:] else self.card(copies[0])

    def title(self, title: int) -> str:
        return card_list([self.catalog.cards[title].id], self.language)

    def text(self, card: int) -> str:
        return self.language.help(self.id(card))

    def seat(self, seat: int) -> str:
        return self.say(("you", "你")) if seat == self.me else seat_name(seat, self.language)

    def seats(self, seats: int) -> str:
        return self.language.join([self.seat(seat) for seat in bits(seats)])

    def ability(self, character: int) -> str:
        return self.language.help(self.catalog.characters[character].id)

    def row(self, number: int) -> str:
        return self.say(self.language.glossary.rows[self.catalog.rows[number].label].help)
