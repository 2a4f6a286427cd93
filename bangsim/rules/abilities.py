"""Carrying out the rows that have an effect: triggers, what follows a card, and a price once paid.

A row's *user* is the player who has it, and `other` is the other party to its moment or its card.
"""

from bangsim.actions import Action
from bangsim.content.ability_types import MAX_TRIGGERS, AbilityRow, Deed, Sort, Target
from bangsim.content.card_types import MAX_AMOUNT
from bangsim.content.cards import KINDS
from bangsim.events.counting import count_card, count_rows
from bangsim.events.emit import announce, announce_row
from bangsim.events.kinds import EventKind, Taking
from bangsim.rows import row_at, rows_with, then_of
from bangsim.rules.asking import ask, chosen_seat, offer, offer_seats
from bangsim.rules.damage import heal, hurt
from bangsim.rules.distance import range_of, within
from bangsim.rules.piles import draw
from bangsim.rules.stack import push_frame
from bangsim.rules.suits import immune_to
from bangsim.rules.taking import push_takes
from bangsim.rules.targets import seats_with_cards
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, bits, bits_from, first_from, has, lowest, rarely, rule


@rule
def _next_row(game: State, now: Frame, rows: int) -> int:
    """The first from `now.extra` on, or NOBODY. The frame comes back for the others."""
    rows = rows >> now.extra << now.extra
    if rows & (rows - 1):
        push_frame(game, now.step, now.seat, now.other, now.card, now.count, lowest(rows) + 1)
    return lowest(rows) if rows else NOBODY


@rule
def run_trigger(game: State, now: Frame) -> None:
    """`card` is the moment, and `count` the life that was lost in it, if any."""
    number = _next_row(game, now, rows_with(game, now.seat, Sort.WHEN, now.card))
    if number != NOBODY and _may_fire(game, now, row_at(game, number)):
        game.pending.triggers += 1
        announce_row(game, now.seat, number)
        carry_out(game, now.seat, now.other, NOBODY, number, max(now.count, 1))


@rule
def _may_fire(game: State, now: Frame, row: AbilityRow) -> bool:
    if row.target == Target.OTHER and now.other in (NOBODY, now.seat):
        return False
    if row.deed == Deed.DAMAGE:  # damage does not answer damage, so every chain is short
        for depth in range(game.pending.depth):
            frame = game.pending.stack[depth]
            if frame.step == Step.HARM and _is_triggered_damage(row_at(game, frame.card)):
                return False
    return game.pending.triggers < MAX_TRIGGERS


@rule
def _is_triggered_damage(row: AbilityRow) -> bool:
    return row.sort == Sort.WHEN and row.deed == Deed.DAMAGE


@rule
def card_acts(game: State, user: int, other: int, card: int, title: int) -> None:
    """Its `then` follows once what is pushed after this has been settled."""
    if rarely(title >= KINDS):
        count_card(game, title)
        if then_of(game, title):
            push_frame(game, Step.THEN, user, other, card, title, 0)


@rule
def run_then(game: State, now: Frame) -> None:
    """`count` is the card's title."""
    number = _next_row(game, now, then_of(game, now.count))
    carry_out(game, now.seat, now.other, now.card, number, 1)


@rule
def _named_by(game: State, user: int, other: int, target: int) -> int:
    match target:
        case Target.SELF:
            return 1 << user
        case Target.OTHER:
            return 0 if other in (NOBODY, user) else 1 << other
        case Target.OTHERS:
            return game.alive & ~(1 << user)
        case Target.ADJACENT:
            return within(game, user, 1)
        case Target.IN_RANGE:
            return within(game, user, range_of(game, user))
    return game.alive


@rule
def reached_by(game: State, user: int, other: int, row: AbilityRow) -> int:
    """The seats to which a row would do something. This needs only a view."""
    seats = _named_by(game, user, other, row.target) & game.alive
    if row.is_aimed and row.harms:
        seats &= ~(1 << user)
    match row.deed:
        case Deed.HEAL:
            for seat in bits(seats):
                seats ^= int(game.seats[seat].life == game.seats[seat].max_life) << seat
            return seats & game.living
        case Deed.DAMAGE:
            return seats & game.living
        case Deed.TAKE | Deed.DESTROY:
            return seats & seats_with_cards(game, row.place)
    return seats


@rule
def _reached(game: State, user: int, other: int, card: int, number: int) -> int:
    seats = reached_by(game, user, other, row_at(game, number))
    return seats if card == NOBODY else seats & ~immune_to(game, user, card)


@rule
def carry_out(game: State, user: int, other: int, card: int, number: int, times: int) -> None:
    """`card` is the one that the row follows, or NOBODY."""
    row, seats = row_at(game, number), _reached(game, user, other, card, number)
    amount = min(row.amount * times, MAX_AMOUNT)
    if seats and row.is_aimed:
        push_frame(game, Step.AIM, user, NOBODY, card, amount, number)
    elif seats:
        _affect(game, user, number, amount, seats)


@rule
def run_aim(game: State, now: Frame) -> None:
    """`extra` is the row and `count` its amount. He may choose nobody, unless he has paid."""
    ask(game, now.seat)
    offer_seats(game, _reached(game, now.seat, NOBODY, now.card, now.extra))
    if row_at(game, now.extra).sort != Sort.PAY:
        offer(game, Action.PASS)


@rule
def answer_aim(game: State, now: Frame, action: int, card: int) -> None:
    if action != Action.PASS:
        target = chosen_seat(game, action)
        announce(game, EventKind.AIM, now.seat, target, NOBODY, row_at(game, now.extra).deed)
        _affect(game, now.seat, now.extra, now.count, 1 << target)


@rule
def _affect(game: State, user: int, number: int, amount: int, seats: int) -> None:
    count_rows(game, 1 << number)
    row = row_at(game, number)
    if row.harms:
        _harm_next(game, user, number, amount, seats)
        return
    for seat in bits_from(seats, user):
        if row.deed == Deed.DRAW:
            draw(game, seat, amount)
        else:
            heal(game, seat, amount)


@rule
def _harm_next(game: State, user: int, number: int, amount: int, seats: int) -> None:
    """One player at a time, the user last. A frame of damage stays until all is settled."""
    row, victim = row_at(game, number), first_from(seats, user + 1)
    rest = seats & ~(1 << victim)
    if rest or row.deed == Deed.DAMAGE:
        push_frame(game, Step.HARM, user, NOBODY, number, amount, rest)
    if not has(game.alive, victim):
        return
    if row.deed == Deed.DAMAGE:
        hurt(game, victim, amount, NOBODY if victim == user else user, NOBODY)
    else:
        how = row.place | Taking.KEEP * (row.deed == Deed.TAKE) | Taking.AIMED * row.is_aimed
        push_takes(game, user, victim, how, amount)


@rule
def run_harm(game: State, now: Frame) -> None:
    """`card` is the row, `count` its amount, and `extra` the seats that it has yet to reach."""
    if now.extra:
        _harm_next(game, now.seat, now.card, now.count, now.extra)
