"""The start of a round: its event and `loran`'s choice; and the events that ask or hurt."""

from typing import Annotated

from bangsim.actions import Action
from bangsim.content.cards import BLUE
from bangsim.content.characters import CHARACTERS, MAX_CHARACTERS, Character
from bangsim.content.event_cards import MAX_EVENTS, EventCard
from bangsim.events.emit import announce
from bangsim.events.kinds import EventKind
from bangsim.rows import ability_of, named_of
from bangsim.rules.asking import (
    ask,
    ask_about_ability,
    chosen_seat,
    chosen_table_kind,
    offer_seats,
    offer_table_cards,
)
from bangsim.rules.damage import hurt
from bangsim.rules.piles import discard_from_table
from bangsim.rules.powers import set_ability
from bangsim.rules.stack import push, push_each
from bangsim.state import Frame, Phase, State, Step
from simcore.native import NOBODY, U8, Array, Record, bits, rule, scratch, wipe
from simcore.streams import below

assert min(EventCard) == EventCard.SOLAR_SYSTEM, "the others are shuffled, and it comes last"


class Bag(Record):
    items: Annotated[Array[U8], MAX_CHARACTERS]


@rule
def bag_characters(game: State, characters: int, bag: Bag) -> int:
    """A double lies where his model would, so that he is drawn in the same games."""
    size = 0
    for character in bits(characters):
        place = size
        if character >= CHARACTERS:
            while place and named_of(game, bag.items[place - 1]) > named_of(game, character):
                bag.items[place] = bag.items[place - 1]
                place -= 1
        bag.items[place] = character
        size += 1
    return size


@rule
def own_ability(game: State, seat: int) -> int:
    if game.event == EventCard.NEUE_ZIEL:
        return Character.NONE
    return ability_of(game, game.seats[seat].character)


@rule
def full_life(game: State, seat: int) -> int:
    bonus = game.rules.colony_bonus if seat == game.colony else 0
    return game.rules.life[game.seats[seat].character] + bonus


@rule
def run_round(game: State, now: Frame) -> None:
    game.round = min(game.round + 1, 255)
    game.phase = Phase.START
    wipe(game.spent)
    announce(game, EventKind.ROUND, NOBODY, NOBODY, NOBODY, game.round)
    last_event = game.event
    if game.event != EventCard.SOLAR_SYSTEM:
        game.event = _turn_event(game)
    for seat in range(game.core.seats):
        ability = own_ability(game, seat)
        if game.event != last_event or game.seats[seat].ability != ability:
            set_ability(game, seat, ability)
    push(game, Step.TURN, NOBODY)
    push_each(game, Step.COPY_ABILITY, game.holders[Character.LORAN], game.colony, NOBODY)
    if game.event == EventCard.DENDROBIUM:
        push_each(game, Step.SCRAP, game.alive, game.colony, NOBODY)


@rule
def _turn_event(game: State) -> int:
    """Drawing one at random is the same as shuffling them, and leaves no order to hide."""
    shuffled = 0
    for each in range(1, MAX_EVENTS):
        shuffled += game.events_left[each]
    event: int = EventCard.SOLAR_SYSTEM
    if shuffled:
        index = below(game.event_stream, shuffled)
        for event in range(1, MAX_EVENTS):
            index -= game.events_left[event]
            if index < 0:
                break
    elif game.events_left[event] == 0:
        return NOBODY
    game.events_left[event] -= 1
    announce(game, EventKind.EVENT, NOBODY, NOBODY, event, 0)
    return event


@rule
def run_scrap(game: State, now: Frame) -> None:
    """`dendrobium` reaches `seat`."""
    ask(game, now.seat)
    offer_table_cards(game, game.seats[now.seat].table.kinds & BLUE)


@rule
def answer_scrap(game: State, now: Frame, action: int, card: int) -> None:
    discard_from_table(game, now.seat, chosen_table_kind(action))


@rule
def run_copy_ability(game: State, now: Frame) -> None:
    ask(game, now.seat)
    offer_seats(game, game.alive & ~(1 << now.seat))


@rule
def answer_copy_ability(game: State, now: Frame, action: int, card: int) -> None:
    other = chosen_seat(game, action)
    set_ability(game, now.seat, game.seats[other].ability)
    announce(game, EventKind.COPY, now.seat, other, game.seats[other].ability, 0)


@rule
def run_solar_system(game: State, now: Frame) -> None:
    hurt(game, now.seat, 1, NOBODY, NOBODY)


@rule
def run_titans(game: State, now: Frame) -> None:
    """`extra` becomes the character on offer."""
    unheld = game.rules.pool & ~game.held & ~(1 << Character.NONE)
    if unheld:
        bag = scratch(Bag)
        now.extra = bag.items[below(game.core.stream, bag_characters(game, unheld, bag))]
        announce(game, EventKind.OFFER, now.seat, NOBODY, now.extra, 0)
        ask_about_ability(game, now.seat)


@rule
def answer_titans(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.ABILITY:
        seat = game.seats[now.seat]
        seat.character = now.extra
        seat.max_life = full_life(game, now.seat)
        seat.life = min(2, seat.max_life)
        game.held |= 1 << now.extra
        set_ability(game, now.seat, ability_of(game, now.extra))
        announce(game, EventKind.BECOME, now.seat, NOBODY, now.extra, seat.life)
