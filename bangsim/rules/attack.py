"""An attack and its defences: checks first, then dodges, then `rescue`.

In these frames `seat` is attacked by `other` with `card`, and needs `count` more dodges.
"""

from bangsim.actions import Action
from bangsim.content.abilities import KINDS_OF
from bangsim.content.ability_types import Moment, Number, Serves
from bangsim.content.cards import DODGES, YELLOW, Card, Effect
from bangsim.events.counting import count_number
from bangsim.events.emit import announce, announce_card
from bangsim.events.kinds import EventKind
from bangsim.rows import change_of, row_of, title_of
from bangsim.rules.abilities import card_acts
from bangsim.rules.asking import ask, chosen_table_kind, offer_answers, offer_table_cards
from bangsim.rules.checks import checked_heart, push_check
from bangsim.rules.damage import hurt
from bangsim.rules.distance import distance, ignores_table_cards
from bangsim.rules.piles import draw, spend
from bangsim.rules.powers import count_stand_in, set_off
from bangsim.rules.refills import answer_with
from bangsim.rules.stack import push_card_between, push_frame
from bangsim.rules.suits import immune_to, immune_to_diamonds
from bangsim.rules.zones import laid_card, lift_face_up, lift_from_table
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, bits, bits_from, has, rule


@rule
def dodge_kinds(game: State, seat: int) -> int:
    """The kinds of hand card that a player can dodge with."""
    return DODGES & YELLOW | KINDS_OF[game.seats[seat].powers.as_missed]


@rule
def table_defences(game: State, seat: int, attacker: int, kinds: int) -> int:
    """Those of some kinds on a player's table that work against this attacker."""
    kinds &= game.seats[seat].table.kinds
    if seat != attacker and ignores_table_cards(game, attacker):
        return 0
    if has(immune_to_diamonds(game, seat), attacker):
        for kind in bits(kinds):
            if immune_to(game, seat, laid_card(game, seat, kind)):
                kinds &= ~(1 << kind)
    return kinds


@rule
def cover_checks(game: State, seat: int, attacker: int) -> int:
    covered = table_defences(game, seat, attacker, 1 << Card.COVER) != 0
    return int(covered) + change_of(game, seat, Number.COVERS)


@rule
def run_attack(game: State, now: Frame) -> None:
    """`count` is the dodges needed beyond the first."""
    count_number(game, now.seat, Number.COVERS)
    now.count += 1
    checks = cover_checks(game, now.seat, now.other)
    if checks:
        _defend(game, now, now.count, checks)
    else:  # the usual case goes straight to the question, which spares a frame
        now.step = Step.DODGE
        run_dodge(game, now)


@rule
def _push_defence(game: State, step: int, attack: Frame, dodges: int, checks_left: int) -> None:
    push_frame(game, step, attack.seat, attack.other, attack.card, dodges, checks_left)


@rule
def _defend(game: State, now: Frame, needed: int, checks: int) -> None:
    if needed == 0:
        announce(game, EventKind.DODGE, now.seat, now.other, NOBODY, 0)
        set_off(game, Moment.IS_DODGED, now.other, now.seat, 1)
        set_off(game, Moment.DODGES, now.seat, now.other, 1)
    elif checks:
        _push_defence(game, Step.COVER_RESULT, now, needed, checks - 1)
        push_check(game, now.seat, Card.COVER)
    else:
        _push_defence(game, Step.DODGE, now, needed, 0)


@rule
def run_cover_result(game: State, now: Frame) -> None:
    _defend(game, now, now.count - checked_heart(game), now.extra)


@rule
def run_dodge(game: State, now: Frame) -> None:
    ask(game, now.seat)
    no_diamonds = has(immune_to_diamonds(game, now.seat), now.other)
    offer_answers(game, dodge_kinds(game, now.seat), no_diamonds)
    ready = game.seats[now.seat].ready & DODGES
    if ready:
        offer_table_cards(game, table_defences(game, now.seat, now.other, ready))


@rule
def answer_dodge(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.PASS:
        _seek_rescue(game, now.seat, now.seat, now.card)
        return
    if card == NOBODY:
        card = laid_card(game, now.seat, chosen_table_kind(action))
        lift_from_table(game, now.seat, card)
        announce_card(game, EventKind.ANSWER, now.seat, card)
        spend(game, card)
        works_as_itself = True
    else:
        answer_with(game, now.seat, card)
        works_as_itself = has(YELLOW, game.kind[card])  # a green card from the hand is a stand-in
    row = row_of(game, card)
    if works_as_itself and row.effect == Effect.DODGE:
        draw(game, now.seat, row.amount)
        _defend(game, now, now.count - 1, 0)
        card_acts(game, now.seat, now.other, card, title_of(game, card))
    else:
        count_stand_in(game, now.seat, card, Serves.AS_MISSED)
        _defend(game, now, now.count - 1, 0)


@rule
def _seek_rescue(game: State, target: int, last_asked: int, card: int) -> None:
    """Ask the next holder clockwise. If it comes round to the target, he is hit."""
    if game.first[Card.RESCUE] < game.first[Card.RESCUE + 1]:
        for seat in bits_from(game.living | 1 << target, last_asked + 1):
            if seat == target:
                break
            if has(game.seats[seat].hand.kinds, Card.RESCUE) and distance(game, seat, target) == 1:
                push_card_between(game, Step.RESCUE, seat, target, card)
                return
    hurt(game, target, game.pending.damage, game.turn, game.kind[card])


@rule
def run_rescue(game: State, now: Frame) -> None:
    """`seat` may take the loss in place of `other`. Only the player whose turn it is attacks."""
    concerned = 1 << game.turn | 1 << now.other
    ask(game, now.seat)
    offer_answers(game, 1 << Card.RESCUE, immune_to_diamonds(game, now.seat) & concerned != 0)


@rule
def answer_rescue(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.PASS:
        _seek_rescue(game, now.other, now.seat, now.card)
        return
    lift_face_up(game, game.seats[now.seat].hand, card)
    announce(game, EventKind.RESCUE, now.seat, now.other, card, 0)
    spend(game, card)
    card_acts(game, now.seat, game.turn, card, title_of(game, card))
    hurt(game, now.seat, game.pending.damage, game.turn, game.kind[now.card])
