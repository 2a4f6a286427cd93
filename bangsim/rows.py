"""From a card or a character of a game to its row. These need only a view.

Later cards and doubles are data in `game.rules`, so a game can have them without compiling.
"""

from bangsim.content.cards import CARDS, KINDS, CardRow
from bangsim.content.characters import CHARACTERS, MODELS
from bangsim.state import State
from simcore.native import rarely, rule


@rule
def title_of(game: State, card: int) -> int:
    """A printed card's title is its kind."""
    return _title_among_later(game, card) if rarely(game.rules.num_later_cards) else game.kind[card]


@rule
def _title_among_later(game: State, card: int) -> int:
    title = kind = game.kind[card]
    for index in range(game.rules.num_later_cards):
        later = game.rules.later_cards[index]
        if later.row.model == kind and later.first <= card:
            title = later.title
    return title


@rule
def row_of_title(game: State, title: int) -> CardRow:
    """The title is a kind, or that of a card in this game."""
    return _later_row(game, title) if rarely(title >= KINDS) else CARDS[title]


@rule
def _later_row(game: State, title: int) -> CardRow:
    index = 0
    while game.rules.later_cards[index].title != title:
        index += 1
    return game.rules.later_cards[index].row


@rule
def row_of(game: State, card: int) -> CardRow:
    return row_of_title(game, title_of(game, card))


@rule
def ability_of(game: State, character: int) -> int:
    """The member of `Character` whose rule he has."""
    return (
        character if character < CHARACTERS else game.rules.double_abilities[character - CHARACTERS]
    )


@rule
def model_of(game: State, character: int) -> int:
    """The printed character that a character or an ability counts as."""
    return MODELS[ability_of(game, character)]
