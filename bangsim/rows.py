"""From a card, a character or a player to the rows that define them. These need only a view.

A designer's content is data in `game.designs`, so a game can have them without compiling.
"""

from bangsim.content.ability_types import AbilityRow
from bangsim.content.cards import CARDS, KINDS, CardRow
from bangsim.content.catalog import BUILT_IN, BUILT_IN_ROWS
from bangsim.content.characters import CHARACTER_IDS, CHARACTERS, MODELS, Character
from bangsim.content.event_cards import EVENT_CARDS, EVENT_SPECS, EventCard
from bangsim.state import LaterCard, State
from simcore.native import I64, NOBODY, bits, constants, has, rarely, rule

_ROWS = constants(AbilityRow, (each.row for each in BUILT_IN.rows))
_CHARACTER_ROWS = constants(I64, map(BUILT_IN.rows_of, CHARACTER_IDS))
_EVENT_ROWS = constants(I64, (BUILT_IN.rows_of(spec.id) for spec in EVENT_SPECS))


@rule
def title_of(game: State, card: int) -> int:
    """A printed card's title is its kind."""
    return _title_among_later(game, card) if rarely(game.rules.num_later_cards) else game.kind[card]


@rule
def _title_among_later(game: State, card: int) -> int:
    title = kind = game.kind[card]
    for index in range(game.rules.num_later_cards):
        later = game.designs.cards[index]
        if later.row.model == kind and later.first <= card:
            title = later.title
    return title


@rule
def row_of_title(game: State, title: int) -> CardRow:
    """The title is a kind, or that of a card in this game."""
    return _later_card(game, title).row if rarely(title >= KINDS) else CARDS[title]


@rule
def _later_card(game: State, title: int) -> LaterCard:
    index = 0
    while game.designs.cards[index].title != title:
        index += 1
    return game.designs.cards[index]


@rule
def row_of(game: State, card: int) -> CardRow:
    return row_of_title(game, title_of(game, card))


@rule
def then_of(game: State, title: int) -> int:
    """The rows that follow a card, as a set of their numbers."""
    return _later_card(game, title).then if rarely(title >= KINDS) else 0


@rule
def named_of(game: State, character: int) -> int:
    """The member of `Character` whose ability he has, besides any rows of his own."""
    return (
        character if character < CHARACTERS else game.designs.doubles[character - CHARACTERS].like
    )


@rule
def model_of(game: State, character: int) -> int:
    """The printed character that a character or an ability counts as."""
    return MODELS[named_of(game, character)]


@rule
def own_rows(game: State, character: int) -> int:
    """Those that a designer has given him."""
    return 0 if character < CHARACTERS else game.designs.own_rows[character - CHARACTERS]


@rule
def ability_of(game: State, character: int) -> int:
    """The character whose ability he has: himself, unless he only has his model's."""
    return character if own_rows(game, character) else named_of(game, character)


@rule
def inherited(game: State, character: int) -> int:
    """The member of `Character` whose rows he has, besides his own."""
    if rarely(character >= CHARACTERS) and game.designs.doubles[character - CHARACTERS].repeats:
        return Character.NONE
    return named_of(game, character)


@rule
def novel_rows(game: State, character: int) -> int:
    """Those of his own that his model does not tell of."""
    is_novel = inherited(game, character) == named_of(game, character)
    return own_rows(game, character) if is_novel else 0


@rule
def kept_rows(game: State, seat: int) -> int:
    """Those that a character like `loran` has of his own, whatever ability he has copied."""
    character = game.seats[seat].character
    copies = rarely(character >= CHARACTERS) and named_of(game, character) == Character.LORAN
    return own_rows(game, character) if copies and game.event != EventCard.NEUE_ZIEL else 0


@rule
def event_rows(game: State) -> int:
    if game.event < EVENT_CARDS:
        return _EVENT_ROWS[game.event]
    return 0 if game.event == NOBODY else game.designs.events[game.event - EVENT_CARDS]


@rule
def added_rows(game: State, seat: int) -> int:
    """Those that a player has now besides a printed character's."""
    return own_rows(game, game.seats[seat].ability) | kept_rows(game, seat) | event_rows(game)


@rule
def rows_of(game: State, seat: int) -> int:
    """Those that a player has now. Of a printed character, only his triggers and moves."""
    return _CHARACTER_ROWS[inherited(game, game.seats[seat].ability)] | added_rows(game, seat)


@rule
def row_at(game: State, number: int) -> AbilityRow:
    return _ROWS[number] if number < BUILT_IN_ROWS else game.designs.rows[number - BUILT_IN_ROWS]


@rule
def rows_with(game: State, seat: int, sort: int, key: int) -> int:
    found = 0
    for number in bits(rows_of(game, seat)):
        row = row_at(game, number)
        found |= int(row.sort == sort and row.key == key) << number
    return found


@rule
def change_of(game: State, seat: int, number: int) -> int:
    """What a player's rows add to a `Number`."""
    return game.seats[seat].powers.numbers[number]


@rule
def listens(game: State, seat: int, moment: int) -> bool:
    return has(game.seats[seat].powers.moments, moment)
