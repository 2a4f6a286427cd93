"""What the policy reads: the deciding seat's view, and each legal action.

The script's choice, its beliefs and its values are inputs, which the network learns to correct.
"""

from enum import auto

from bangsim.actions import Action
from bangsim.content.cards import Aim, Border, CardRow, Effect
from bangsim.content.characters import Character, Role
from bangsim.events.kinds import Taking
from bangsim.rows import model_of, row_of, row_of_title, title_of
from bangsim.rules.asking import card_behind, chosen_seat
from bangsim.rules.distance import distance, range_of
from bangsim.rules.targets import played_as, targets_of, under_bang_limit
from bangsim.rules.zones import number_of
from bangsim.state import State, Step
from simcore.native import (
    NOBODY,
    U8,
    Id,
    Record,
    bits,
    constants,
    count,
    has,
    mask_of,
    rule,
)
from tablesim.agents.bang.neural.features import (
    CHOICE,
    SEAT,
    TABLE,
    Sides,
    Stock,
    card_inputs,
    describe_card,
    describe_player,
    softened,
)
from tablesim.agents.bang.neural.network import Choice
from tablesim.agents.bang.script.beliefs import Beliefs
from tablesim.agents.bang.script.stakes import (
    effect_value,
    hand_card_value,
    hit_value,
    table_card_value,
)
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.bang.script.worth import held_worth, known_effect, new_worth
from tablesim.agents.neural.inputs import labels, mark, mark_in, measure
from tablesim.agents.neural.layers import Terms


class Pool(Id):
    """The numbers are stored with the weights."""

    SELF = 0
    COLONY = 1
    SUSPECT = 2
    OTHER = 3


class Use(Id):
    """What choosing a card does with it."""

    LOSE = auto()
    PLAY = auto()
    PLAY_FROM_TABLE = auto()
    ANSWER = auto()
    GAIN = auto()
    GIVE = auto()
    TAKE = auto()
    DESTROY = auto()
    AIM = auto()  # the action is the card's target
    DECLINE = auto()  # the action is to pass, in answer to the card


class Group(Id):
    """Of actions."""

    CARD = auto()
    TABLE_CARD = auto()
    SEAT = auto()
    ABILITY = auto()
    HAND = auto()
    TABLE = auto()
    PASS = auto()


class Known(Record):
    sides: Sides
    own: Stock
    other: Stock  # of the seat that was described last


_ABOUT_FACES = mask_of([Step.CHECK, Step.CHECK_FROM_HAND, Step.PICK_CHECK])
_USE_IN = {
    Step.PLAY: Use.PLAY,
    Step.GIVE: Use.GIVE,
    Step.TAKE: Use.TAKE,
    **dict.fromkeys((Step.DODGE, Step.RESCUE, Step.DUEL, Step.APPROACH, Step.DYING), Use.ANSWER),
    **dict.fromkeys((Step.SHARE, Step.KEEP, Step.INHERIT), Use.GAIN),
}
USES = constants(U8, (_USE_IN.get(step, Use.LOSE) for step in sorted(Step)))
_ON_PLAYERS = mask_of(
    [
        *(Effect.ATTACK, Effect.SALVO, Effect.APPROACH, Effect.DUEL, Effect.TAKE),
        *(Effect.DESTROY, Effect.MINE, Effect.JAIL, Effect.HEAL, Effect.HEAL_ALL),
    ]
)
# As checkpoints name them. The later steps, about a designer's rows, share the last input.
_STEPS = [{"trigger": "survived"}.get(id, id) for id in labels(Step)[: Step.AIM]]

_STEP = TABLE.add("step", _STEPS)
_OWN_LIFE = TABLE.add("own role, life", labels(Role), 7)
_COLONY_LIFE = TABLE.add("own role, Colony's life", labels(Role), 7)
_OWN_ROLE = TABLE.add("own role", labels(Role))
_UNMASKED = TABLE.add("own role, harmed the Colony", labels(Role), 2)
_OWN_ABILITY = TABLE.add("own ability", labels(Character))
_STOCK = TABLE.add("own", ("bangs", "dodges", "heals"), 4)
_SPARE = TABLE.add("own cards over life, plus 3", 7)
_TURN = TABLE.add("own turn, may still bang", 2, 2)
_NEEDED = TABLE.add("dodges needed", 3)

_POOL = SEAT.add("seen as", labels(Pool))
_REACH = SEAT.add("in own range, threatens, distance", 2, 2, 4)
_CONCERNED = SEAT.add("concerned")
_BELIEFS = SEAT.add("script's", ("federation", "zeon", "enmity", "worth of a hit"))
_SUSPICION = SEAT.add("quarters of suspicion", 5)
_GRUDGE = SEAT.add("harm", ("to the decider", "by the decider"))

_CARDS = card_inputs(CHOICE, labels(Use))
_GROUP = CHOICE.add("action", labels(Group), _STEPS)
_ADVISED = CHOICE.add("script's choice", labels(Group))
_ABILITY = CHOICE.add("own ability used", labels(Character))
_OFFERED = CHOICE.add("character offered", labels(Character))
_COPIES = CHOICE.add("copies held", labels(Use), 4)
_WORTH = CHOICE.add("script's worth", labels(Use))
_GAIN = CHOICE.add("script's gain", labels(Use))
_GAIN_LEVEL = CHOICE.add("script's gain, in steps", 9)
_TARGETS = CHOICE.add("targets", 5)
_AT_SELF = CHOICE.add("aimed at the decider", labels(Effect))


@rule
def is_about_faces(view: State) -> bool:
    """The networks read no suits or ranks, and do not tell copies apart."""
    return view.pending.picking.kind != NOBODY or has(_ABOUT_FACES, view.pending.now.step)


@rule
def concerned(view: State) -> int:
    """The other party to the decision, if he is alive."""
    now = view.pending.now
    party = now.seat if now.other == view.core.decider else now.other
    return party if party != NOBODY and has(view.alive, party) else NOBODY


@rule
def describe_seat(
    view: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, known: Known, terms: Terms
) -> int:
    """Returns his pool."""
    pool, is_own = _pool_of(view, seat, beliefs), seat == view.core.decider
    mark(terms, _POOL, pool)
    describe_player(view, seat, known.sides, known.own if is_own else known.other, terms)
    if not is_own:
        _describe_relation(view, weights, beliefs, seat, terms)
    return pool


@rule
def _pool_of(view: State, seat: int, beliefs: Beliefs) -> int:
    if seat == view.core.decider:
        return Pool.SELF
    if seat == view.colony:
        return Pool.COLONY
    return Pool.SUSPECT if beliefs.federation[seat] > 0.55 else Pool.OTHER


@rule
def _describe_relation(
    view: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, terms: Terms
) -> None:
    me = view.core.decider
    apart, threatens = distance(view, me, seat), distance(view, seat, me) <= range_of(view, seat)
    mark_in(terms, _REACH, 2 * (apart <= range_of(view, me)) + threatens, apart - 1)
    if seat == concerned(view):
        mark(terms, _CONCERNED, 0)
    if view.core.roles[seat] == NOBODY:
        mark(terms, _SUSPICION, int(4 * beliefs.federation[seat] + 0.5))
    measure(terms, _BELIEFS, 0, beliefs.federation[seat])
    measure(terms, _BELIEFS, 1, beliefs.zeon[seat])
    measure(terms, _BELIEFS, 2, softened(beliefs.enmity[seat]))
    measure(terms, _BELIEFS, 3, softened(hit_value(view, weights, beliefs, seat) / 2))
    measure(terms, _GRUDGE, 0, softened(1.0 * view.seats[seat].harmed[me]))
    measure(terms, _GRUDGE, 1, softened(1.0 * view.seats[me].harmed[seat]))


@rule
def describe_decider(view: State, stock: Stock, terms: Terms) -> None:
    me, now = view.core.decider, view.pending.now
    player, role = view.seats[me], view.core.roles[me]
    mark(terms, _STEP, now.step)
    mark(terms, _OWN_ROLE, role)
    mark_in(terms, _OWN_LIFE, role, player.life)
    mark_in(terms, _COLONY_LIFE, role, view.seats[view.colony].life)
    mark_in(terms, _UNMASKED, role, player.harmed[view.colony])
    mark(terms, _OWN_ABILITY, model_of(view, player.ability))
    mark_in(terms, _STOCK, 0, stock.bangs)
    mark_in(terms, _STOCK, 1, stock.dodges)
    mark_in(terms, _STOCK, 2, stock.heals)
    mark(terms, _SPARE, player.hand.size - player.life + 3)
    mark_in(terms, _TURN, view.turn == me, under_bang_limit(view, me))
    if now.step == Step.DODGE:
        mark(terms, _NEEDED, now.count)


@rule
def _group_of(action: int) -> int:
    match action:
        case Action.ABILITY:
            return Group.ABILITY
        case Action.HAND:
            return Group.HAND
        case Action.TABLE:
            return Group.TABLE
        case Action.PASS:
            return Group.PASS
    if action < Action.TABLE_CARD:
        return Group.CARD
    return Group.TABLE_CARD if action < Action.SEAT else Group.SEAT


@rule
def describe_action(
    view: State, weights: ScriptWeights, beliefs: Beliefs, choice: Choice, advice: int, terms: Terms
) -> None:
    now, action, group = view.pending.now, choice.meaning, _group_of(choice.meaning)
    mark_in(terms, _GROUP, group, now.step)
    if action == advice:
        mark(terms, _ADVISED, group)
    match group:
        case Group.CARD | Group.TABLE_CARD:
            _describe_card_action(view, weights, beliefs, choice, terms)
        case Group.SEAT:
            choice.seat = chosen_seat(view, action)
            if now.step == Step.TARGET:
                _describe_target(view, weights, beliefs, choice.seat, terms)
        case Group.ABILITY if now.step == Step.TITANS:
            mark(terms, _OFFERED, model_of(view, now.extra))
        case Group.ABILITY:
            mark(terms, _ABILITY, model_of(view, view.seats[view.core.decider].ability))
            if now.step == Step.DRAW and view.discard_size:
                describe_card(terms, _CARDS, Use.GAIN, row_of(view, view.top_discard))
        case Group.HAND:
            gain = hand_card_value(view, weights, beliefs, now.other, now.extra)
            describe_gain(terms, taking_use(view), gain)
        case Group.PASS if now.card != NOBODY:
            describe_card(terms, _CARDS, Use.DECLINE, row_of(view, now.card))


@rule
def taking_use(view: State) -> int:
    return Use.TAKE if view.pending.now.extra & Taking.KEEP else Use.DESTROY


@rule
def describe_gain(terms: Terms, use: int, gain: float) -> None:
    measure(terms, _GAIN, use, softened(gain))
    mark(terms, _GAIN_LEVEL, int(2.25 * softened(gain) + 4.5))


@rule
def _describe_target(
    view: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, terms: Terms
) -> None:
    title = view.pending.move.title
    row = row_of_title(view, title)
    describe_card(terms, _CARDS, Use.AIM, row)
    describe_gain(terms, Use.AIM, effect_value(view, weights, beliefs, seat, title))
    if seat == view.core.decider:
        mark(terms, _AT_SELF, known_effect(row))


@rule
def _describe_card_action(
    view: State, weights: ScriptWeights, beliefs: Beliefs, choice: Choice, terms: Terms
) -> None:
    me, now, in_hand = view.core.decider, view.pending.now, choice.meaning < Action.TABLE_CARD
    card = card_behind(view, choice.meaning)
    use: int = USES[now.step]
    kind, title = view.kind[card], title_of(view, card)
    if use == Use.TAKE:
        use = taking_use(view)
        describe_gain(
            terms, use, table_card_value(view, weights, beliefs, now.other, kind, now.extra)
        )
    elif use == Use.PLAY and not in_hand:
        use = Use.PLAY_FROM_TABLE
    elif use in (Use.GAIN, Use.GIVE):
        measure(terms, _WORTH, use, softened(new_worth(view, weights, now.seat, title)))
    elif in_hand:
        measure(terms, _WORTH, use, softened(held_worth(view, weights, kind)))
    describe_card(terms, _CARDS, use, row_of_title(view, title))
    mark_in(terms, _COPIES, use, number_of(view, view.seats[me].hand, kind))
    if now.step == Step.PLAY and not (in_hand and row_of_title(view, title).border == Border.GREEN):
        _describe_play(view, weights, beliefs, played_as(view, card), choice, terms)


@rule
def _affected(view: State, title: int, row: CardRow) -> int:
    if row.effect == Effect.HEAL_ALL:
        return view.alive
    if row.effect == Effect.HEAL and row.aim == Aim.NONE:
        return 1 << view.core.decider
    targets = targets_of(view, view.core.decider, title)
    return targets & ~(int(row.effect == Effect.ATTACK) << view.core.decider)


@rule
def _describe_play(
    view: State, weights: ScriptWeights, beliefs: Beliefs, title: int, choice: Choice, terms: Terms
) -> None:
    """What the card would do to the players. The choice concerns the script's best target."""
    row = row_of_title(view, title)
    if not has(_ON_PLAYERS, known_effect(row)):
        return
    targets, total, best = _affected(view, title, row), 0.0, 0.0
    for seat in bits(targets):
        gain = effect_value(view, weights, beliefs, seat, title)
        total += gain
        if choice.seat == NOBODY or gain > best:
            choice.seat, best = seat, gain
    mark(terms, _TARGETS, count(targets))
    if targets:
        describe_gain(terms, Use.PLAY, total if row.aim == Aim.NONE else best)
