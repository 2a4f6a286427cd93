"""Counting a designer's numbers that always hold, and so have no moment at which they act."""

from bangsim.content.ability_types import UNLIMITED, Number, Sort
from bangsim.events.counting import count_rows
from bangsim.rows import row_at, rows_of
from bangsim.rules.distance import range_of, within
from bangsim.rules.duel import bang_kinds
from bangsim.rules.targets import bang_limit
from bangsim.rules.turn import cards_over_limit
from bangsim.state import State
from simcore.native import bits, has, mask_of, rule

_STANDING = mask_of(
    [Number.RANGE, Number.DISTANCE_TO, Number.DISTANCE_FROM, Number.BANGS, Number.HAND_LIMIT]
)


@rule
def _options_of(game: State, seat: int) -> int:
    """As one number: whom he reaches, the `bang`s that he could play, and what he must discard."""
    wanted = game.bangs + (game.seats[seat].hand.kinds & bang_kinds(game, seat) != 0)
    reach = within(game, seat, 1) << 8 | within(game, seat, range_of(game, seat))
    return reach << 16 | min(wanted, bang_limit(game, seat)) << 8 | cards_over_limit(game, seat)


@rule
def count_standing_numbers(game: State, mover: int) -> None:
    """As his play step ends: a row took effect if his options would differ without it."""
    with_all = _options_of(game, mover)
    for seat in bits(game.alive):
        numbers = game.seats[seat].powers.numbers
        for number in bits(rows_of(game, seat)):
            row = row_at(game, number)
            if row.sort == Sort.CHANGE and has(_STANDING, row.key):
                total = numbers[row.key]
                if total != UNLIMITED or row.amount == UNLIMITED:
                    numbers[row.key] = total - row.amount
                count_rows(game, int(_options_of(game, mover) != with_all) << number)
                numbers[row.key] = total
