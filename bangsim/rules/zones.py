"""Moving cards between zones, and keeping track of who knows where a face-down card is."""

from bangsim.content.cards import CARDS, CardRow
from bangsim.rows import row_of, title_of
from bangsim.state import PUBLIC, WORDS, State, Zone
from simcore.native import (
    bits,
    contains,
    count,
    has,
    insert,
    lowest,
    nth_member,
    rarely,
    remove,
    rule,
    window,
)
from simcore.streams import below


@rule
def copies_in(game: State, zone: Zone, kind: int) -> int:
    """The copies of a kind in a zone, as a bit set that counts from `game.first[kind]`."""
    first = game.first[kind]
    return window(zone.words, first, game.first[kind + 1] - first)


@rule
def number_of(game: State, zone: Zone, kind: int) -> int:
    return count(copies_in(game, zone, kind))


@rule
def has_laid(game: State, seat: int, kind: int) -> bool:
    return has(game.seats[seat].table.kinds, kind)


@rule
def laid_card(game: State, seat: int, kind: int) -> int:
    """The one card of a kind that lies before a player."""
    first = game.first[kind]
    return first + lowest(window(game.seats[seat].table.words, first, game.first[kind + 1] - first))


@rule
def laid_row(game: State, seat: int, kind: int) -> CardRow:
    if rarely(game.rules.num_later_cards):
        return row_of(game, laid_card(game, seat, kind))
    return CARDS[kind]


@rule
def random_card(game: State, zone: Zone) -> int:
    return nth_member(zone.words, below(game.core.stream, zone.size))


@rule
def put(game: State, zone: Zone, card: int) -> None:
    insert(zone.words, card)
    zone.kinds |= 1 << game.kind[card]
    zone.size += 1


@rule
def lift(game: State, zone: Zone, card: int) -> None:
    remove(zone.words, card)
    zone.size -= 1
    kind = game.kind[card]
    zone.kinds ^= int(copies_in(game, zone, kind) == 0) << kind


@rule
def put_on_table(game: State, seat: int, card: int) -> None:
    table = game.seats[seat].table
    insert(table.words, card)
    table.kinds |= 1 << game.kind[card]


@rule
def lift_from_table(game: State, seat: int, card: int) -> None:
    player, others = game.seats[seat], ~(1 << game.kind[card])
    remove(player.table.words, card)
    player.table.kinds &= others
    player.ready &= others


@rule
def put_face_up(game: State, zone: Zone, card: int) -> None:
    put(game, zone, card)
    insert(game.known[PUBLIC].words, card)


@rule
def lift_face_up(game: State, zone: Zone, card: int) -> None:
    """Take a card out of a face-down zone for all to see."""
    lift(game, zone, card)
    if rarely(game.rules.twins):
        _forget_twins(game, zone, card)


@rule
def _forget_twins(game: State, zone: Zone, card: int) -> None:
    """Nobody can tell which of two cards that look alike came out."""
    kind = game.kind[card]
    for copy in bits(copies_in(game, zone, kind)):
        other = game.first[kind] + copy
        if game.face[other] == game.face[card] and title_of(game, other) == title_of(game, card):
            for row in range(PUBLIC + 1):
                remove(game.known[row].words, other)


@rule
def move_face_down(game: State, source: Zone, target: Zone, card: int, witnesses: int) -> None:
    """Whoever did not see which card left can no longer be sure of any card of the source."""
    if source.size > 1:
        for word in range(WORDS):
            in_doubt = source.words[word]
            was_public = game.known[PUBLIC].words[word] & in_doubt
            game.known[PUBLIC].words[word] ^= was_public
            for seat in range(PUBLIC):
                known = game.known[seat].words[word]
                known = known | was_public if has(witnesses, seat) else known & ~in_doubt
                game.known[seat].words[word] = known
    lift(game, source, card)
    put(game, target, card)
    for seat in bits(witnesses):
        insert(game.known[seat].words, card)


@rule
def knows(game: State, seat: int, card: int) -> bool:
    return contains(game.known[seat].words, card) or contains(game.known[PUBLIC].words, card)
