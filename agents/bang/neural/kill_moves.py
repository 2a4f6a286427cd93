"""When a search for a kill is worth making, and which moves it need try."""

from bangsim.actions import Action
from bangsim.content.ability_types import Number, Sort
from bangsim.content.cards import (
    CARDS,
    COSTLY,
    DODGES,
    FARTHER,
    GUNS,
    NEARER,
    YELLOW,
    Aim,
    Border,
    Card,
    CardRow,
    Effect,
)
from bangsim.content.characters import Character, Role
from bangsim.events.kinds import Taking
from bangsim.rows import change_of, row_at, row_of, row_of_title
from bangsim.rules.asking import card_behind, chosen_seat, chosen_table_kind
from bangsim.rules.attack import dodge_kinds, table_defences
from bangsim.rules.distance import distance, range_of, within
from bangsim.rules.duel import bang_kinds
from bangsim.rules.prices import usable_rows
from bangsim.rules.targets import played_as, targets_of
from bangsim.state import Phase, State, Step
from simcore.native import (
    NOBODY,
    bits,
    count,
    has,
    mask_of,
    members,
    nth_member,
    rule,
    scratch,
    wipe,
)
from simcore.state import MAX_SEATS, Legal, allow
from tablesim.agents.bang.neural.arsenal import (
    EQUIPPING,
    HURTING,
    STRIPPING,
    Arsenal,
    add_card,
    arm,
    damage_at,
)
from tablesim.agents.bang.neural.decisions import is_about_faces
from tablesim.agents.bang.neural.idle import UNDER_FIRE, has_variants
from tablesim.agents.bang.script.odds import seen_in_hand, unseen_in_hand

_BEFORE_A_MOVE = mask_of([Step.PLAY, Step.STAND_IN, Step.COST, Step.TARGET])
_PAYING = mask_of([Step.COST, Step.STAND_IN, Step.PAY_TO_DRAW, Step.PAY_TO_HEAL])
_FRAIL = 2  # life
_GUARDS = DODGES | FARTHER | 1 << Card.COVER
_EQUIPMENT = GUNS | NEARER | 1 << Card.POINT_BLANK


@rule
def victims_of(view: State) -> int:
    """Those whose deaths would surely win him the game."""
    me = view.core.decider
    if view.core.roles[me] == Role.FEDERATION:
        return 1 << view.colony
    victims = view.living & ~(1 << me)
    for seat in bits(victims if view.core.roles[me] != Role.CIMA else 0):
        victims ^= int(view.core.roles[seat] in (Role.COLONY, Role.ZEON)) << seat
    return victims


@rule
def is_plain_detail(table: State) -> bool:
    """A choice of suit or rank, which the script makes. A designer's copies differ in more."""
    kind = table.pending.picking.kind
    return is_about_faces(table) and (kind == NOBODY or not has_variants(table, kind))


@rule
def may_backfire(view: State, action: int) -> bool:
    """False if the action cannot cost the decider the game at once, by what card it is."""
    me, step, colony = view.core.decider, view.pending.now.step, view.seats[view.colony]
    is_frail = view.seats[me].life <= _FRAIL
    guards_a_frail = view.core.roles[me] != Role.FEDERATION and colony.life <= _FRAIL
    if action == Action.PASS:  # the death of the last of a side ends the game
        return step == Step.DYING or (has(UNDER_FIRE, step) and view.seats[me].life == 1)
    if me != view.turn or not (is_frail or guards_a_frail):
        return False
    if view.rules.num_rows:
        return step in (Step.PLAY, Step.TARGET, Step.AIM)
    if step == Step.TARGET:
        is_duel = row_of_title(view, view.pending.move.title).effect == Effect.DUEL
        return is_duel or chosen_seat(view, action) in (me, view.colony)
    if step != Step.PLAY or action >= Action.SEAT:
        return False
    effect = row_of(view, card_behind(view, action)).effect
    return effect == Effect.DUEL or (has(HURTING, effect) and guards_a_frail and me != view.colony)


@rule
def may_win(table: State, victims: int) -> bool:
    """False if the decider's cards are too few for a likely win in this turn, by counting."""
    me, arsenal = table.core.decider, scratch(Arsenal)
    if me != table.turn or table.phase not in (Phase.DRAW, Phase.PLAY):
        return False
    _arm_hopefully(table, arsenal)
    to_all, lives, guards = arsenal.blows[Aim.NONE], 0, 0
    for seat in bits(victims & table.living):
        life, damage = table.seats[seat].life, damage_at(arsenal, 1)
        if damage >= life and arsenal.strips == 0:
            damage = damage_at(
                arsenal, distance(table, me, seat) - count(_doomed(table) & ~victims)
            )
        stopped = _likely_stopped(table, seat, damage - arsenal.demands) if damage >= life else 0
        if damage < life + max(0, stopped - arsenal.strips):
            return False
        lives, guards = lives + max(0, life + stopped - to_all), guards + stopped
    return damage_at(arsenal, 1) - to_all + min(guards, arsenal.strips) >= lives


@rule
def _arm_hopefully(table: State, arsenal: Arsenal) -> None:
    arm(table, table.turn, NOBODY, arsenal)
    if not has(_BEFORE_A_MOVE, table.pending.now.step):  # a card may yet hit, or be gained
        arsenal.blows[Aim.ANYBODY] += 1
        arsenal.demands += 1
        arsenal.strips += table.pending.now.step == Step.TAKE
        arsenal.range = MAX_SEATS
    if table.seats[table.turn].named == Character.LOCKON:
        arsenal.strips += count(table.seats[table.turn].hand.kinds & _GUARDS & ~YELLOW)
    for seat in bits(table.living if arsenal.strips else 0):
        arsenal.point_blank |= has(table.seats[seat].table.kinds, Card.POINT_BLANK)
        if seat != table.turn and _holds_only_weapons(table, seat):
            weapon = nth_member(table.seats[seat].hand.words, 0)
            add_card(table, table.turn, row_of(table, weapon), arsenal)


@rule
def _holds_only_weapons(table: State, seat: int) -> bool:
    """So that whatever is taken from his hand is one."""
    hand, weapons = table.seats[seat].hand, 0
    for card in members(hand.words):
        weapons += _is_weapon(table, row_of(table, card))
    return 0 < weapons == hand.size


@rule
def _likely_stopped(table: State, seat: int, attacks: int) -> int:
    """The blows that his cards stop. Of those that are unseen, about one in three does."""
    dodges = seen_in_hand(table, seat, dodge_kinds(table, seat) & ~(1 << Card.REPAIR))
    dodges += count(table_defences(table, seat, table.turn, table.seats[seat].ready & DODGES))
    dodges += (unseen_in_hand(table, seat) + 1) // 3
    dodged = dodges // (1 + change_of(table, table.turn, Number.DODGES_NEEDED))
    return min(dodged, attacks) + seen_in_hand(table, seat, 1 << Card.REPAIR)


@rule
def _doomed(table: State) -> int:
    """The others whom one blow would surely kill. That brings the victims nearer."""
    seats = 0
    for seat in bits(table.living & ~(1 << table.turn)):
        seats |= int(table.seats[seat].life == 1 and table.seats[seat].hand.size == 0) << seat
    return seats


@rule
def list_promising(table: State, victims: int, out: Legal) -> None:
    """Where it does not matter what he gives up or destroys, one way stands for all."""
    step, legal = table.pending.now.step, table.core.legal
    wipe(out)
    for action in members(legal.words):
        if has(_PAYING, step) and not _is_weapon(table, row_of(table, card_behind(table, action))):
            _allow_only(out, action)
            return
        if _is_promising(table, victims, action):
            allow(out, action)
    if out.size == 0 and step == Step.TAKE:
        allow(out, legal.first)


@rule
def drop_reorderings(table: State, victims: int, untried: Legal) -> None:
    """In a plain play step, equipment goes first, and attacks on one victim go in one order."""
    has_price = table.seats[table.turn].hand.kinds & COSTLY != 0
    if has_price or table.rules.has_designs or table.rules.point_blank_is_gun:
        return
    are_alike = untried.size > 0 and count((victims | _doomed(table)) & table.living) == 1
    for action in members(untried.words):
        effect = CARDS[table.kind[card_behind(table, action)]].effect
        if effect in (Effect.NEARER, Effect.POINT_BLANK):
            _allow_only(untried, action)
            return
        are_alike &= effect == Effect.ATTACK
    if are_alike:
        _allow_only(untried, untried.first)


@rule
def _allow_only(legal: Legal, action: int) -> None:
    wipe(legal)
    allow(legal, action)


@rule
def _is_promising(table: State, victims: int, action: int) -> bool:
    now = table.pending.now
    match now.step:
        case Step.PLAY if action == Action.ABILITY:
            return _has_harmful_row(table)
        case Step.PLAY:
            return action != Action.PASS and _may_help(table, victims, action)
        case Step.TARGET:
            row = row_of_title(table, table.pending.move.title)
            return has(_in_the_way(table, victims, row), chosen_seat(table, action))
        case Step.TAKE if action < Action.SEAT:
            wanted = _GUARDS * has(victims, now.other) | _EQUIPMENT * (now.extra & Taking.KEEP > 0)
            return has(wanted, chosen_table_kind(action))
        case Step.TAKE:
            return has(victims, now.other) or _holds_only_weapons(table, now.other)
    return True


@rule
def _has_harmful_row(table: State) -> bool:
    found = False
    for number in bits(usable_rows(table, table.turn, False)):
        row = row_at(table, number)
        found |= row.harms if row.sort == Sort.PAY else _is_weapon(table, CARDS[row.deed])
    return found


@rule
def _is_weapon(table: State, row: CardRow) -> bool:
    """As a card in the mover's hand."""
    harms = has(HURTING | STRIPPING | EQUIPPING, row.effect) and row.border != Border.GREEN
    return harms or has(bang_kinds(table, table.turn), row.model)


@rule
def _may_help(table: State, victims: int, action: int) -> bool:
    """Of a card in the play step. Those that draw are left out: what they bring is luck."""
    me, title = table.turn, played_as(table, card_behind(table, action))
    row = row_of_title(table, title)
    is_laid = row.border != Border.YELLOW and action < Action.TABLE_CARD
    if is_laid and table.seats[me].named == Character.LOCKON:  # that clears the others' copies
        return True
    if is_laid and row.border == Border.GREEN:
        return False
    if has_variants(table, row.model):
        return True
    if row.effect == Effect.GUN:
        return victims & table.living & ~within(table, me, range_of(table, me)) != 0
    if has(HURTING | STRIPPING, row.effect):
        return targets_of(table, me, title) & _in_the_way(table, victims, row) != 0
    return has(EQUIPPING, row.effect)


@rule
def _in_the_way(table: State, victims: int, row: CardRow) -> int:
    """The seats on which a card is worth trying."""
    if has(HURTING, row.effect):
        return victims | _doomed(table)
    for seat in bits(table.living if row.effect == Effect.TAKE else 0):
        is_equipped = table.seats[seat].table.kinds & _EQUIPMENT != 0
        victims |= int(is_equipped or _holds_only_weapons(table, seat)) << seat
    return victims
