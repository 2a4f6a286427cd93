"""The state of a game: one flat record, options included.

A card is a number below `MAX_CARDS`, with `kind[card]` and `face[card]`. Cards are numbered in the
order of their kinds, so the copies of a kind are one window of any set of cards. A later card has
its model's kind, and comes after the printed copies in that window; `rows.py` tells them apart.
"""

from enum import unique
from typing import Annotated

from bangsim.content.ability_types import MAX_ROWS, AbilityRow, Powers
from bangsim.content.cards import KINDS, MAX_CARDS, MAX_LATER_CARDS, CardRow
from bangsim.content.catalog import ALL_ROWS
from bangsim.content.characters import CHARACTERS, MAX_CHARACTERS, MAX_DOUBLES, Role
from bangsim.content.event_cards import MAX_EVENTS, MAX_NEW_EVENTS
from bangsim.tally import Tally
from simcore.native import I8, I16, I32, I64, NOBODY, U8, Array, Bool, Id, Record, count
from simcore.state import MAX_SEATS, Core
from simcore.streams import Stream

assert MAX_CARDS < NOBODY, "a card is a byte"

STACK_SIZE = 32
"""A chain of abilities is short, since damage does not answer damage. None needs over 24."""
WORDS = -(-MAX_CARDS // 64)
PUBLIC = MAX_SEATS
"""The row of `State.known` that holds what everybody knows."""
UNSET = -128
"""In a template, the life of a player who starts at his maximum."""


@unique
class Phase(Id):
    START = 0
    DRAW = 1
    PLAY = 2
    DISCARD = 3


@unique
class Step(Id):
    """What a frame does. `rules/engine.py` maps each to its functions, and says which ask."""

    NONE = 0
    PLAY = 1
    STAND_IN = 2
    COST = 3
    TARGET = 4
    TAKE = 5
    YIELD = 6
    DODGE = 7
    RESCUE = 8
    DUEL = 9
    APPROACH = 10
    DYING = 11
    INHERIT = 12
    DISCARD = 13
    DRAW = 14
    DRAW_FROM = 15
    SHARE = 16
    KEEP = 17
    GIVE = 18
    CHECK = 19
    CHECK_FROM_HAND = 20
    PICK_CHECK = 21
    PAY_TO_HEAL = 22
    PAY_TO_DRAW = 23
    SCRAP = 24
    COPY_ABILITY = 25
    TITANS = 26
    EACH = 27
    WAIT = 28
    ROUND = 29
    TURN = 30
    END_TURN = 31
    NEXT_TURN = 32
    SOLAR_SYSTEM = 33
    NUKE = 34
    NUKE_RESULT = 35
    JAIL = 36
    JAIL_RESULT = 37
    DRAW_CARDS = 38
    PUT_BACK = 39
    MINE = 40
    ATTACK = 41
    COVER_RESULT = 42
    DUEL_END = 43
    TRIGGER = 44
    REWARD = 45
    AIM = 46
    WHICH_ROW = 47
    THEN = 48
    HARM = 49


class CardSet(Record):
    words: Annotated[Array[I64], WORDS]


class Zone(Record):
    """A hand, or the cards on offer. In a view only `size` counts them all."""

    words: Annotated[Array[I64], WORDS]
    kinds: I64
    size: U8


class Laid(Record):
    """The cards before a player: at most one of each kind."""

    words: Annotated[Array[I64], WORDS]
    kinds: I64

    @property
    def size(self) -> int:
        return count(self.kinds)


class Seat(Record):
    hand: Zone
    table: Laid
    ready: I64  # the kinds of the green cards that he can use
    life: I8
    max_life: U8
    character: U8
    ability: U8  # the character whose ability he has now
    harmed: Annotated[Array[U8], MAX_SEATS]  # how often he chose to, by victim
    helped: Annotated[Array[U8], MAX_SEATS]
    named: U8  # the `Character` in that ability, whose named rule holds for him
    powers: Powers  # of that ability's rows and the event's


class Frame(Record):
    """A thing still to be done. It is dropped if `seat` has died by then.

    Its step says what the other fields mean. None of them is ever a secret.
    """

    step: U8
    seat: U8
    other: U8
    card: U8
    count: U8
    extra: U8


class Move(Record):
    """The parts chosen so far of the card being played. Nothing moves until all are chosen."""

    card: U8
    title: U8  # what it is played as
    kind: U8  # of that title
    cost: U8
    lays: Bool


class Picking(Record):
    """Which copies a `card:<id>` answer may stand for."""

    from_offer: Bool
    excluded: U8
    kind: U8  # while the decider says which copy; else NOBODY


class Pending(Record):
    """All that is under way. Only the decider's view has it."""

    no_diamonds: I64  # the kinds for which no diamond may be picked
    picking: Picking
    move: Move
    now: Frame
    checked: U8  # the face of the last check; NOBODY if there was no card
    damage: U8  # of the card being settled
    triggers: U8  # that have fired in this move
    depth: U8
    stack: Annotated[Array[Frame], STACK_SIZE]


class LaterCard(Record):
    row: CardRow
    title: U8
    first: U8  # its first copy
    then: I64  # rows


class Double(Record):
    like: U8
    repeats: Bool


class Designs(Record):
    """Later content. It never changes in a game, and is read only if `Rules` says there is any."""

    cards: Annotated[Array[LaterCard], MAX_LATER_CARDS]  # in the order of their copies
    doubles: Annotated[Array[Double], MAX_DOUBLES]
    own_rows: Annotated[Array[I64], MAX_DOUBLES]  # of each; in `Double` they would need padding
    events: Annotated[Array[I64], MAX_NEW_EVENTS]  # the rows of each
    rows: Annotated[Array[AbilityRow], MAX_ROWS]


class Rules(Record):
    """The options, as data."""

    pool: I64  # characters
    max_decisions: I32
    nuke_ranks: I16
    nuke_damage: U8
    colony_bonus: U8
    bounty: U8
    reveal: U8
    events: Bool
    shuffle_faces: Bool
    point_blank_is_gun: Bool
    self_attack: Bool
    twins: Bool  # two cards may have the same kind and face
    from_position: Bool
    loose: U8  # how many cards at the bottom of the deck the deal shuffles
    role_counts: Annotated[Array[U8], len(Role)]
    green_cards: Bool  # the deck has some
    num_later_cards: U8
    num_rows: U8  # a designer's
    has_designs: Bool
    life: Annotated[Array[U8], MAX_CHARACTERS]


class State(Record):
    core: Core
    seats: Annotated[Array[Seat], MAX_SEATS]
    offer: Zone
    spent: CardSet  # on the play being settled, so a reshuffle leaves them out
    removed: I64  # the repairs that have left the game, counted from the first repair
    rules: Rules
    event_stream: Stream
    held: I64  # the characters that anybody has held

    kind: Annotated[Array[U8], MAX_CARDS]
    face: Annotated[Array[U8], MAX_CARDS]
    first: Annotated[Array[U8], KINDS + 1]  # the first card of each kind
    deck_size: U8
    discard_size: U8
    discarded: Annotated[Array[U8], KINDS]  # by kind: the copies in the discards

    holders: Annotated[Array[U8], CHARACTERS]  # the seats of each named rule, alive or not
    refilled: U8  # the seats that draw when their hand is empty, likewise
    events_left: Annotated[Array[U8], MAX_EVENTS]
    event: U8
    alive: U8  # seats, a ghost among them
    ghost: U8
    colony: U8
    two_left: Bool

    round: U8  # stops at 255
    turn: U8
    phase: U8
    bangs: U8  # that count against this turn's limit
    uses: Annotated[Array[U8], ALL_ROWS]  # by row: in this turn, if it has a limit

    # A view copies all up to the stack at once, and of the rest only what it needs.
    pending: Pending
    known: Annotated[Array[CardSet], MAX_SEATS + 1]  # by seat: face-down cards whose place he knows
    piles: Annotated[Array[U8], MAX_CARDS]  # the deck from the start, the discards from the end
    designs: Designs

    log: I64
    tally: Tally

    @property
    def num_cards(self) -> int:
        return self.first[KINDS]

    @property
    def living(self) -> int:
        """The seats that are alive, without the ghost."""
        return self.alive if self.ghost == NOBODY else self.alive & ~(1 << self.ghost)

    @property
    def top_discard(self) -> int:
        return self.piles[MAX_CARDS - self.discard_size] if self.discard_size else NOBODY
