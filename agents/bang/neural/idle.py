"""The moves that the tactical network leaves out, since they only spend a card or a life."""

from bangsim.actions import Action
from bangsim.content.ability_types import Moment, Number
from bangsim.content.cards import GREEN, GUNS, Aim, Card, CardRow, Effect
from bangsim.content.characters import Character
from bangsim.rows import change_of, listens, row_of_title
from bangsim.rules.asking import card_behind, chosen_seat
from bangsim.rules.distance import gun_range
from bangsim.rules.targets import played_as, targets_of
from bangsim.state import State, Step
from simcore.native import bits, has, mask_of, members, rule, wipe
from simcore.state import Legal, allow

_IN_AN_ATTACK = mask_of([Moment.LOSES_LIFE, Moment.DODGES, Moment.IS_DODGED, Moment.ANSWERS])
_BURDENS = 1 << Card.NUKE | 1 << Card.JAIL


@rule
def list_sensible(view: State, out: Legal) -> None:
    """The legal actions but the idle ones."""
    wipe(out)
    for action in members(view.core.legal.words):
        if not _is_idle(view, action):
            allow(out, action)
    if out.size == 0:
        out.words = view.core.legal.words


@rule
def _is_idle(view: State, action: int) -> bool:
    if view.pending.now.step == Step.TARGET:
        return not has(_worthwhile(view, view.pending.move.title), chosen_seat(view, action))
    if view.pending.now.step != Step.PLAY or action >= Action.SEAT:
        return False
    if action < Action.TABLE_CARD and has(GREEN, action - Action.CARD):
        return False
    return _worthwhile(view, played_as(view, card_behind(view, action))) == 0


@rule
def _worthwhile(view: State, title: int) -> int:
    """The seats on which a card of the decider's could do him some good."""
    me, row = view.core.decider, row_of_title(view, title)
    player, himself = view.seats[me], 1 << me
    is_refilled = listens(view, me, Moment.EMPTY_HAND) and player.hand.size == 1
    if is_refilled or has_variants(view, row.model):
        return view.alive
    match row.effect:
        case Effect.ATTACK:
            is_rewarded = player.powers.moments & _IN_AN_ATTACK != 0
            is_rewarded |= change_of(view, me, Number.DRAW_PER_WOUND) > 0
            return view.alive if is_rewarded else targets_of(view, me, title) & ~himself
        case Effect.DESTROY if player.table.kinds & _BURDENS == 0:
            return targets_of(view, me, title) & ~himself
        case Effect.HEAL | Effect.HEAL_ALL if view.holders[Character.SETSUNA] & view.alive == 0:
            return _wounded(view) & (himself if _heals_only_him(row) else view.alive)
        case Effect.GUN if player.table.kinds & GUNS and player.named != Character.LOCKON:
            return himself * (row.amount > gun_range(view, me))
    return view.alive


@rule
def has_variants(view: State, kind: int) -> bool:
    """Whether a designer's card of that kind is in the game. It may do more than its model."""
    kinds = 0
    for index in range(view.rules.num_later_cards):
        kinds |= 1 << view.designs.cards[index].row.model
    return has(kinds, kind)


@rule
def _heals_only_him(row: CardRow) -> bool:
    return row.effect == Effect.HEAL and row.aim == Aim.NONE


@rule
def _wounded(view: State) -> int:
    seats = 0
    for seat in bits(view.living):
        seats |= int(view.seats[seat].life < view.seats[seat].max_life) << seat
    return seats
