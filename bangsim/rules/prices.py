"""The rows that a player begins with the action `ability`: prices and stand-ins."""

from bangsim.actions import Action
from bangsim.content.abilities import KINDS_OF
from bangsim.content.ability_types import MAX_USES, AbilityRow, Deed, Means, Sort
from bangsim.content.catalog import BUILT_IN_ROWS
from bangsim.events.counting import count_rows
from bangsim.events.emit import announce_row
from bangsim.events.kinds import EventKind
from bangsim.rows import row_at, rows_of
from bangsim.rules.abilities import carry_out, reached_by
from bangsim.rules.asking import ask_about_ability, ask_for_hand_card
from bangsim.rules.damage import lose_life
from bangsim.rules.piles import spend_from_hand
from bangsim.rules.stack import push_frame
from bangsim.rules.targets import finds_somebody
from bangsim.rules.zones import number_of
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, bits, has, lowest, members, rarely, rule


@rule
def kinds_for(row: AbilityRow) -> int:
    """The kinds of hand card that a price or a stand-in takes."""
    return KINDS_OF[1 << row.key]


@rule
def _most_uses(game: State, number: int) -> int:
    """In a turn; 0 if they are not counted."""
    return row_at(game, number).times or MAX_USES * (number >= BUILT_IN_ROWS)


@rule
def _can_pay(game: State, seat: int, row: AbilityRow) -> bool:
    player = game.seats[seat]
    match row.key:
        case Means.NOTHING:
            return True
        case Means.LIFE:
            return player.life > row.cost
        case Means.CARD:
            return player.hand.size >= row.cost
    held = 0
    for kind in bits(player.hand.kinds & kinds_for(row)):
        held += number_of(game, player.hand, kind)
    return held >= row.cost


@rule
def _can_use(game: State, seat: int, row: AbilityRow) -> bool:
    if row.sort == Sort.PAY:
        return _can_pay(game, seat, row) and reached_by(game, seat, NOBODY, row) != 0
    for card in members(game.seats[seat].hand.words):
        if has(kinds_for(row), game.kind[card]) and finds_somebody(game, seat, card, row.deed):
            return True
    return False


@rule
def usable_rows(game: State, seat: int, only_remedies: bool) -> int:
    """In his play step; or else the remedies, whose uses are not counted."""
    has_moves = game.seats[seat].powers.has_moves
    return _usable_rows(game, seat, only_remedies) if rarely(has_moves) else 0


@rule
def _usable_rows(game: State, seat: int, only_remedies: bool) -> int:
    usable = 0
    for number in bits(rows_of(game, seat)):
        row, most = row_at(game, number), _most_uses(game, number)
        is_left = row.is_move and (most == 0 or game.uses[number] < most)
        if (row.is_remedy if only_remedies else is_left) and _can_use(game, seat, row):
            usable |= 1 << number
    return usable


@rule
def use_ability(game: State, seat: int, only_remedies: bool) -> None:
    """He has answered `ability`."""
    _choose_row(game, seat, only_remedies, 0)


@rule
def _choose_row(game: State, seat: int, only_remedies: bool, first: int) -> None:
    """Of several rows he is asked about one after the other, and the last is not asked about."""
    rows = _usable_rows(game, seat, only_remedies) >> first << first
    if rows & (rows - 1):
        push_frame(game, Step.WHICH_ROW, seat, NOBODY, NOBODY, int(only_remedies), lowest(rows))
    else:
        _use_row(game, seat, only_remedies, lowest(rows))


@rule
def run_which_row(game: State, now: Frame) -> None:
    """`extra` is the row on offer, and `count` is 1 if only remedies are."""
    ask_about_ability(game, now.seat)


@rule
def answer_which_row(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.ABILITY:
        _use_row(game, now.seat, now.count == 1, now.extra)
    else:
        _choose_row(game, now.seat, now.count == 1, now.extra + 1)


@rule
def _use_row(game: State, seat: int, only_remedies: bool, number: int) -> None:
    row = row_at(game, number)
    game.uses[number] += _most_uses(game, number) > 0 and not only_remedies
    announce_row(game, seat, number)
    if row.sort == Sort.USE:
        count_rows(game, 1 << number)
        push_frame(game, Step.STAND_IN, seat, NOBODY, NOBODY, 0, number)
    elif row.key < Means.LIFE:
        step = Step.PAY_TO_HEAL if row.deed == Deed.HEAL else Step.PAY_TO_DRAW
        push_frame(game, step, seat, NOBODY, NOBODY, row.cost, number)
    else:
        lose_life(game, seat, row.cost, NOBODY, NOBODY)  # life that is paid sets nothing off
        carry_out(game, seat, NOBODY, NOBODY, number, 1)


@rule
def run_pay(game: State, now: Frame) -> None:
    """`count` cards are still to be paid for the row `extra`."""
    ask_for_hand_card(game, now.seat, kinds_for(row_at(game, now.extra)))


@rule
def answer_pay(game: State, now: Frame, action: int, card: int) -> None:
    spend_from_hand(game, EventKind.PAY, now.seat, card)
    if now.count > 1:
        push_frame(game, now.step, now.seat, NOBODY, NOBODY, now.count - 1, now.extra)
    else:
        carry_out(game, now.seat, NOBODY, NOBODY, now.extra, 1)
