"""Which copy a `card:<id>` answer stands for, and `copy:<i>` where the copies differ."""

from typing import Annotated

from bangsim.actions import FACE_CLASSES, Action
from bangsim.content.ability_types import Source
from bangsim.content.characters import Character
from bangsim.content.event_cards import EventCard
from bangsim.content.faces import RANKS, Suit
from bangsim.rows import title_of
from bangsim.rules.suits import has_nuke_rank, is_diamond
from bangsim.rules.targets import can_pay_and_aim
from bangsim.rules.zones import copies_in
from bangsim.state import State, Step, Zone
from simcore.native import (
    I64,
    NOBODY,
    Array,
    Record,
    bits,
    first_from,
    has,
    lowest,
    rarely,
    rule,
    scratch,
)
from simcore.state import allow_each
from simcore.streams import pick


class _Groups(Record):
    taken: I64  # the i of each `copy:<i>` that has a group
    copies: Annotated[Array[I64], FACE_CLASSES]


@rule
def _source(game: State) -> Zone:
    return game.offer if game.pending.picking.from_offer else game.seats[game.core.decider].hand


@rule
def eligible_copies(game: State, kind: int) -> int:
    picking, first = game.pending.picking, game.first[kind]
    copies = copies_in(game, _source(game), kind)
    if picking.excluded != NOBODY and game.kind[picking.excluded] == kind:
        copies &= ~(1 << (picking.excluded - first))
    if rarely(has(game.pending.no_diamonds, kind)):
        for copy in bits(copies):
            if is_diamond(game, first + copy):
                copies &= ~(1 << copy)
    if rarely(game.rules.num_later_cards) and game.pending.now.step == Step.PLAY:
        copies = _playable(game, first, copies)
    return copies


@rule
def _playable(game: State, first: int, copies: int) -> int:
    for copy in bits(copies):
        if not can_pay_and_aim(game, game.core.decider, first + copy):
            copies &= ~(1 << copy)
    return copies


@rule
def face_class(game: State, card: int) -> int:
    """The i of `copy:<i>`, unless a card of another title has taken it."""
    face = game.face[card]
    return face // RANKS + 4 * has_nuke_rank(game, face)


@rule
def _as_read(game: State, face_class: int, by_check: bool, diamonds: bool) -> int:
    """The same number for face classes that nothing at this table tells apart."""
    suit, nuke_rank = face_class % 4, face_class >= 4
    matters = diamonds if suit == Suit.DIAMONDS else by_check and suit == Suit.HEARTS
    if by_check and nuke_rank and suit == Suit.SPADES:
        return face_class
    misfortune_can_come = by_check and (game.rules.events or game.event != NOBODY)
    return (suit if matters else Suit.CLUBS) + 4 * (nuke_rank and misfortune_can_come)


@rule
def _diamonds_matter(game: State) -> bool:
    """`master_asia` is alive, or may return as a ghost."""
    immune = game.holders[Character.MASTER_ASIA]
    if immune == 0 or immune & game.alive:
        return immune != 0
    return game.event == EventCard.ZEON_GHOSTS or game.events_left[EventCard.ZEON_GHOSTS] > 0


@rule
def _distinct_classes(game: State, kind: int, copies: int) -> int:
    """One face class for each group of copies that differ in a way that matters."""
    seat, step = game.seats[game.core.decider], game.pending.now.step
    puts_back = step == Step.KEEP and seat.powers.source == Source.CHOICE
    by_check = puts_back or step == Step.PICK_CHECK or seat.named == Character.SEABOOK
    diamonds = step != Step.PICK_CHECK and _diamonds_matter(game)
    if not (by_check or diamonds):
        return 0
    classes = readings = distinct = 0
    for copy in bits(copies):
        classes |= 1 << face_class(game, game.first[kind] + copy)
    for each in bits(classes):
        reading = _as_read(game, each, by_check, diamonds)
        if not has(readings, reading):
            readings |= 1 << reading
            distinct |= 1 << each
    return distinct


@rule
def _add_group(groups: _Groups, wanted: int, copies: int) -> None:
    """Under the next free i, going round. A ninth group cannot be offered."""
    free = ~groups.taken & (1 << FACE_CLASSES) - 1
    if free:
        index = first_from(free, wanted)
        groups.taken |= 1 << index
        groups.copies[index] = copies


@rule
def _group_by_face(game: State, kind: int, copies: int, groups: _Groups) -> None:
    first, classes = game.first[kind], _distinct_classes(game, kind, copies)
    if classes & (classes - 1) == 0:
        _add_group(groups, face_class(game, first + lowest(copies)), copies)
        return
    for each in bits(classes):
        alike = 0
        for copy in bits(copies):
            alike |= int(face_class(game, first + copy) == each) << copy
        _add_group(groups, each, alike)


@rule
def _group(game: State, kind: int, copies: int, groups: _Groups) -> None:
    """Sort the copies by title, and within a title by what matters of their faces."""
    first = game.first[kind]
    while copies:
        alike = copies
        if rarely(game.rules.num_later_cards):
            title = title_of(game, first + lowest(copies))
            for copy in bits(copies):
                alike ^= int(title_of(game, first + copy) != title) << copy
        _group_by_face(game, kind, alike, groups)
        copies &= ~alike


@rule
def chosen_card(game: State, kind: int) -> int:
    """The card that `card:<id>` stands for; NOBODY after asking which copy.

    Among equals it is a random one, lest a fixed order send some suits to the discards first.
    """
    copies = eligible_copies(game, kind)
    if copies & (copies - 1) == 0:
        return game.first[kind] + lowest(copies)
    choices = _choices(game, kind, copies)
    if choices & (choices - 1) == 0:
        return game.first[kind] + pick(game.core.stream, copies)
    game.pending.picking.kind = kind
    allow_each(game.core.legal, Action.COPY, choices)
    return NOBODY


@rule
def _choices(game: State, kind: int, copies: int) -> int:
    if not rarely(game.rules.num_later_cards):  # then each face class has its own i
        return _distinct_classes(game, kind, copies)
    groups = scratch(_Groups)
    _group(game, kind, copies, groups)
    return groups.taken


@rule
def copies_behind(game: State, action: int) -> int:
    """Those that a legal `copy:<i>` stands for, counted from the first of their kind."""
    kind, groups = game.pending.picking.kind, scratch(_Groups)
    _group(game, kind, eligible_copies(game, kind), groups)
    return groups.copies[action - Action.COPY]


@rule
def chosen_copy(game: State, action: int) -> int:
    copies = copies_behind(game, action)
    return game.first[game.pending.picking.kind] + pick(game.core.stream, copies)
