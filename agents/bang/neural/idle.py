"""The moves that the tactical network leaves out, since they only spend a card or a life."""

from bangsim.actions import Action
from bangsim.content.ability_types import Moment, Number, Sort, Target
from bangsim.content.cards import GREEN, GUNS, Aim, Border, Card, CardRow, Effect
from bangsim.content.characters import Character, Role
from bangsim.rows import change_of, listens, row_at, row_of_title, rows_of
from bangsim.rules.asking import card_behind, chosen_seat
from bangsim.rules.distance import gun_range
from bangsim.rules.prices import usable_rows
from bangsim.rules.suits import immune_to
from bangsim.rules.targets import played_as, targets_of
from bangsim.rules.zones import copies_in, has_laid
from bangsim.state import State, Step
from simcore.native import bits, has, mask_of, members, rarely, rule, wipe
from simcore.state import Legal, allow

_IN_A_DODGE = mask_of([Moment.DODGES, Moment.IS_DODGED])
_IN_AN_ATTACK = _IN_A_DODGE | 1 << Moment.LOSES_LIFE
UNDER_FIRE = mask_of([Step.DODGE, Step.DUEL, Step.APPROACH])
_LONE_ROLES = mask_of([Role.COLONY, Role.CIMA])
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
    if action == Action.PASS:
        return _must_defend(view)
    if view.pending.now.step == Step.TARGET:
        return not has(_worthwhile(view, view.pending.move.title), chosen_seat(view, action))
    if view.pending.now.step != Step.PLAY or action >= Action.SEAT:
        return False
    if action < Action.TABLE_CARD and has(GREEN, action - Action.CARD):
        return False
    card = card_behind(view, action)
    return _worthwhile(view, played_as(view, card)) & ~_immune(view, action, card) == 0


@rule
def _immune(view: State, action: int, card: int) -> int:
    """The seats on which no copy of the card would act."""
    me, kind = view.core.decider, view.kind[card]
    seats = immune_to(view, me, card)
    if rarely(seats) and action < Action.TABLE_CARD:
        for copy in bits(copies_in(view, view.seats[me].hand, kind)):
            seats &= immune_to(view, me, view.first[kind] + copy)
    return seats


@rule
def _worthwhile(view: State, title: int) -> int:
    """The seats on which a card of the decider's could do him some good."""
    me, row = view.core.decider, row_of_title(view, title)
    player, himself = view.seats[me], 1 << me
    if has_variants(view, row.model):
        return view.alive
    is_last_card = player.hand.size == 1 and row.border != Border.GREEN
    is_harmless = row.effect != Effect.ATTACK or player.life > 1
    if is_last_card and is_harmless and listens(view, me, Moment.EMPTY_HAND):
        return view.alive
    match row.effect:
        case Effect.ATTACK:
            return view.alive if _may_reward(view, me) else targets_of(view, me, title) & ~himself
        case Effect.DESTROY if player.table.kinds & _BURDENS == 0:
            return targets_of(view, me, title) & ~himself
        case Effect.HEAL | Effect.HEAL_ALL if view.holders[Character.SETSUNA] & view.alive == 0:
            return _wounded(view) & (himself if _heals_only_him(row) else view.alive)
        case Effect.GUN if player.table.kinds & GUNS and player.named != Character.LOCKON:
            return himself * (row.amount > gun_range(view, me))
    return view.alive


@rule
def _may_reward(view: State, me: int) -> bool:
    """Whether an ability of his could reward an attack on himself. A Cover spoils a wound."""
    player = view.seats[me]
    seeks_a_wound = player.life > 1 and not has_laid(view, me, Card.COVER)
    moments = player.powers.moments & (_IN_AN_ATTACK if seeks_a_wound else _IN_A_DODGE)
    for number in bits(rows_of(view, me) if moments else 0):
        row = row_at(view, number)
        is_revenge = row.harms and row.target == Target.OTHER
        if row.sort == Sort.WHEN and has(moments, row.key) and not is_revenge:
            return True
    return seeks_a_wound and change_of(view, me, Number.DRAW_PER_WOUND) > 0


@rule
def _must_defend(view: State) -> bool:
    """Whether passing would kill a player who cannot win when dead."""
    me, step = view.core.decider, view.pending.now.step
    if not has(_LONE_ROLES, view.core.roles[me]):
        return False
    if has(UNDER_FIRE, step) and view.seats[me].life == 1:
        return not (has(view.seats[me].hand.kinds, Card.REPAIR) or usable_rows(view, me, True))
    return step == Step.DYING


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
