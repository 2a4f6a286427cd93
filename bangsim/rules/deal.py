"""Turning a template into a game: whatever the options or a position left open is dealt."""

from bangsim.content.cards import Card
from bangsim.content.characters import Character, Role
from bangsim.content.faces import RANKS, Suit
from bangsim.events.emit import announce, emit
from bangsim.events.kinds import EventKind
from bangsim.rows import title_of
from bangsim.rules.draw_step import push_draw_and_play
from bangsim.rules.piles import CardList, draw, remove_repairs
from bangsim.rules.powers import set_ability
from bangsim.rules.roles import seats_knowing_role
from bangsim.rules.rounds import Bag, bag_characters, full_life, own_ability
from bangsim.rules.stack import push, push_count
from bangsim.state import UNSET, Phase, State, Step
from simcore.native import NOBODY, Entry, count, rule, scratch
from simcore.streams import Purpose, Stream, open_stream, shuffle


@Entry
def deal(game: State, key: int) -> None:
    stream = scratch(Stream)
    open_stream(stream, key, Purpose.ROLES)
    deal_roles(game, stream)
    open_stream(stream, key, Purpose.CHARACTERS)
    _deal_characters(game, stream)
    if game.rules.shuffle_faces:
        open_stream(stream, key, Purpose.FACES)
        _shuffle_faces(game, stream)
    open_stream(stream, key, Purpose.DECK)
    shuffle(stream, game.piles, game.rules.loose)
    open_stream(game.event_stream, key, Purpose.EVENTS)
    open_stream(game.core.stream, key, Purpose.PLAY)
    for seat in range(game.core.seats):
        _seat_player(game, seat)
    if game.rules.from_position:
        _resume(game)
    else:
        for seat in range(game.core.seats):
            draw(game, seat, game.seats[seat].life)
        game.turn = game.colony
        push(game, Step.ROUND, NOBODY)


@rule
def deal_roles(game: State, stream: Stream) -> None:
    """Give the roles that nobody has yet to the seats that have none."""
    bag, size, roles = scratch(Bag), 0, game.core.roles
    for role in range(len(game.rules.role_counts)):
        missing = game.rules.role_counts[role]
        for seat in range(game.core.seats):
            missing -= roles[seat] == role
        for _ in range(missing):
            bag.items[size] = role
            size += 1
    shuffle(stream, bag.items, size)
    for seat in range(game.core.seats):
        if roles[seat] == NOBODY:
            size -= 1
            roles[seat] = bag.items[size]
        if roles[seat] == Role.COLONY:
            game.colony = seat


@rule
def _deal_characters(game: State, stream: Stream) -> None:
    bag = scratch(Bag)
    size = bag_characters(game, game.rules.pool & ~game.held, bag)
    shuffle(stream, bag.items, size)
    for index in range(game.core.seats):
        seat = game.seats[index]
        if seat.character == NOBODY:
            size -= 1
            seat.character = bag.items[size] if size >= 0 else Character.NONE
            game.held |= 1 << seat.character


@rule
def _shuffle_faces(game: State, stream: Stream) -> None:
    """Deal anew the faces of the loose cards, which still lie in the order of their numbers."""
    faces, size = scratch(CardList).cards, game.rules.loose
    for index in range(size):
        faces[index] = game.face[game.piles[index]]
    shuffle(stream, faces, size)
    for index in range(game.rules.loose):
        if game.kind[game.piles[index]] == Card.COLONY_APPROACH:
            diamond = 0
            while faces[diamond] // RANKS != Suit.DIAMONDS:
                diamond += 1
            game.face[game.piles[index]] = faces[diamond]
            size -= 1
            faces[diamond] = faces[size]
    shuffle(stream, faces, size)
    for index in range(game.rules.loose):
        if game.kind[game.piles[index]] != Card.COLONY_APPROACH:
            size -= 1
            game.face[game.piles[index]] = faces[size]
    _sort_faces(game)


@rule
def _sort_faces(game: State) -> None:
    """Within a title, so that cards which look alike have neighbouring numbers."""
    for last in range(1, game.rules.loose):
        for index in range(last, 0, -1):
            left, right = game.piles[index - 1], game.piles[index]
            if title_of(game, left) != title_of(game, right) or game.face[left] <= game.face[right]:
                break
            game.face[left], game.face[right] = game.face[right], game.face[left]


@rule
def _seat_player(game: State, index: int) -> None:
    seat = game.seats[index]
    seat.max_life = full_life(game, index)
    seat.life = seat.max_life if seat.life == UNSET else min(seat.life, seat.max_life)
    ability = own_ability(game, index) if seat.ability == NOBODY else seat.ability
    set_ability(game, index, ability)
    emit(
        game,
        EventKind.ROLE,
        index,
        NOBODY,
        game.core.roles[index],
        0,
        seats_knowing_role(game, index),
    )
    announce(game, EventKind.CHARACTER, index, NOBODY, seat.character, seat.life)


@rule
def _resume(game: State) -> None:
    if game.turn == NOBODY:
        game.turn = game.colony
    if count(game.living) <= 2:
        remove_repairs(game)
    if game.phase == Phase.START:
        push(game, Step.TURN, NOBODY)
        return
    push(game, Step.END_TURN, NOBODY)
    match game.phase:
        case Phase.DRAW:
            push_draw_and_play(game, game.turn)
        case Phase.PLAY:
            push(game, Step.PLAY, game.turn)
        case Phase.DISCARD:
            push_count(game, Step.DISCARD, game.turn, 1)
