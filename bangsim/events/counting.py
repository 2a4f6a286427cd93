"""Filling the tally from the events, and counting what a designer's content does."""

from bangsim.content.ability_types import Number, Sort
from bangsim.content.cards import CARD_SPECS, Card
from bangsim.content.catalog import BUILT_IN_ROWS
from bangsim.content.characters import Character
from bangsim.content.event_cards import EventCard
from bangsim.events.kinds import EventKind
from bangsim.rows import change_of, rows_with
from bangsim.state import State
from bangsim.tally import Cause, Fate
from simcore.native import NOBODY, bits, rarely, rule

_FIRST_NEW_TITLE = len(CARD_SPECS)
_MOST = 2**15 - 1


@rule
def count_event(
    game: State, event_kind: int, seat: int, other: int, subject: int, amount: int
) -> None:
    tally, notes = game.tally, game.tally.notes
    match event_kind:
        case EventKind.PLAY | EventKind.USE:
            tally.cards_played += 1
        case EventKind.LAY:
            tally.cards_played += 1
            if game.kind[subject] == Card.NUKE:
                tally.nukes_laid += 1
                _end_nuke(game, seat, Fate.DISCARDED)  # `lockon` may replace his own
                _carry(game, seat, subject, seat)
        case EventKind.TURN:
            tally.turns += 1
            tally.seats[seat].turns += 1
        case EventKind.ROUND:
            tally.rounds += 1
        case EventKind.RESHUFFLE:
            tally.reshuffles += 1
            notes.stacked = False
        case EventKind.PUT_BACK:
            notes.stacked = True
            notes.put_back = subject
        case EventKind.CHECK:
            notes.checked_put_back = notes.stacked and subject == notes.put_back
        case EventKind.NUKE_HOLDS | EventKind.NUKE_EXPLODES:
            _count_check(game, seat, event_kind == EventKind.NUKE_EXPLODES)
            _move_nuke(game, seat, other)
        case EventKind.TAKE | EventKind.DESTROY if notes.nukes[other].card == subject:
            _end_nuke(game, other, Fate.TAKEN if event_kind == EventKind.TAKE else Fate.DESTROYED)
        case EventKind.DISCARD if notes.nukes[seat].card == subject:
            _end_nuke(game, seat, Fate.DISCARDED)
        case EventKind.CHARACTER:
            tally.seats[seat].character = subject
        case EventKind.DEATH:
            tally.deaths += 1
            tally.nuke_kills += amount == Card.NUKE
            tally.seats[seat].died_in_round = game.round
            if other not in (NOBODY, seat):
                tally.seats[other].kills += 1
            _end_nuke(game, seat, Fate.HOLDER_DIED)
        case EventKind.GHOST_LEAVES:
            _end_nuke(game, seat, Fate.HOLDER_DIED)
        case EventKind.END:
            for holder in range(game.core.seats):
                _end_nuke(game, holder, Fate.GAME_OVER)


@rule
def _count_check(game: State, seat: int, explodes: bool) -> None:
    tally, cause = game.tally, _cause(game, seat)
    tally.nuke_checks += 1
    tally.checks_by[cause] += 1
    tally.nuke_explosions += explodes
    tally.explosions_by[cause] += explodes


@rule
def _cause(game: State, seat: int) -> int:
    if game.event == EventCard.LOYALTY:
        return Cause.LOYALTY
    if game.event == EventCard.MISFORTUNE:
        return Cause.MISFORTUNE
    if change_of(game, seat, Number.CHECK_CARDS):
        return Cause.KEITH
    if game.seats[seat].named == Character.SEABOOK:
        return Cause.SEABOOK
    return Cause.GARAHAU if game.tally.notes.checked_put_back else Cause.PLAIN


@rule
def _move_nuke(game: State, seat: int, carrier: int) -> None:
    """To NOBODY if it has exploded."""
    nuke = game.tally.notes.nukes[seat]
    if not nuke.present:
        return
    if carrier == NOBODY:
        game.tally.explosions_at[(seat - nuke.laid_by) % game.core.seats] += 1
        _end_nuke(game, seat, Fate.EXPLODED)
    else:
        nuke.present = False
        _carry(game, carrier, nuke.card, nuke.laid_by)


@rule
def _carry(game: State, seat: int, card: int, laid_by: int) -> None:
    nuke = game.tally.notes.nukes[seat]
    nuke.present = True
    nuke.card = card
    nuke.laid_by = laid_by


@rule
def _end_nuke(game: State, seat: int, fate: int) -> None:
    nuke = game.tally.notes.nukes[seat]
    game.tally.nukes[fate] += nuke.present
    nuke.present = False


@rule
def _count_design(game: State, index: int) -> None:
    counts = game.tally.designs.took_effect
    counts[index] = min(counts[index] + 1, _MOST)


@rule
def count_card(game: State, title: int) -> None:
    if title >= _FIRST_NEW_TITLE:
        _count_design(game, game.rules.num_rows + title - _FIRST_NEW_TITLE)


@rule
def count_rows(game: State, rows: int) -> None:
    """That these have taken effect."""
    for index in bits(rows >> BUILT_IN_ROWS):
        _count_design(game, index)


@rule
def count_number(game: State, seat: int, number: int) -> None:
    """That the rules have just applied this number of a player's."""
    if rarely(game.rules.num_rows):
        count_rows(game, rows_with(game, seat, Sort.CHANGE, number))
