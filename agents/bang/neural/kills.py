"""Looking for a way to win in this turn, where the cards in hand might be enough.

In each of a few guessed worlds it tries the player's attacks in every order, while the others
defend with all that they have.
"""

from typing import Annotated

from bangsim.actions import Action
from bangsim.content.cards import DODGES, YELLOW, Card
from bangsim.content.characters import Role
from bangsim.content.faces import Suit
from bangsim.rules.suits import suit_of
from bangsim.rules.zones import lift, put
from bangsim.state import WORDS, Phase, State, Step
from simcore.native import (
    I64,
    NOBODY,
    Address,
    Array,
    Entry,
    Record,
    address_of,
    bits,
    call,
    contains,
    copy_bytes,
    has,
    mask_of,
    members,
    mix,
    remove,
    room,
    rule,
    scratch,
    size_of,
    wipe,
)
from simcore.state import Legal, allow
from simcore.streams import Stream
from tablesim.agents.bang.neural.kill_moves import (
    drop_reorderings,
    is_plain_detail,
    list_promising,
    may_win,
    victims_of,
)
from tablesim.agents.neural.evaluator import Scores, best_action

_WORLDS = 12
_WORLDS_IF_SURE = 3
_MOST_MISSES = 3  # so a line that works 3 times in 4 is taken
_NODES = 1500  # for one decision
_DEEPEST = 24
_REMEMBERED = 1024
_TABLE_SIZE = size_of(State)
_SAVING = DODGES & YELLOW | 1 << Card.REPAIR
_DEFENDING = mask_of([Step.DODGE, Step.RESCUE, Step.DUEL, Step.APPROACH, Step.DYING])


class Engine(Record):
    """The game and the script, by address."""

    step: Address
    resample: Address
    script: Address
    script_weights: Address


class _Node(Record):
    table: State
    untried: Legal
    key: I64


class _Hunt(Record):
    engine: Engine
    hunter: I64
    victims: I64
    world: I64
    nodes: I64  # that it may still visit
    path: Annotated[Array[_Node], _DEEPEST]
    failed: Annotated[Array[I64], _REMEMBERED]  # the keys of play steps from which no line wins


@rule
def ask_script(engine: Engine, view: State) -> int:
    return call(engine.script, view, view.core.legal, engine.script_weights, 0, scratch(Stream))


@Entry
def find_kill(view: State, engine: Engine, scores: Scores, favourite: int) -> int:
    """The action that wins in most worlds, if any wins in enough of them; or else the favourite."""
    rivals = scratch(Legal)
    list_promising(view, victims_of(view), rivals)
    remove(rivals.words, favourite)
    if rivals.size == 0:
        return favourite
    hunt = room(_Hunt)
    wipe(hunt.failed)
    wipe(hunt.path[0].table)
    hunt.engine, hunt.hunter, hunt.victims = engine, view.core.decider, victims_of(view)
    hunt.nodes = _NODES
    best, least = favourite, _risk(hunt, view, favourite, _MOST_MISSES + 1.0)
    while least and rivals.size:
        rival = best_action(scores, rivals)
        remove(rivals.words, rival)
        risk = _risk(hunt, view, rival, least)
        if risk < least:
            best, least = rival, risk
    return best


@Entry
def is_fatal(view: State, engine: Engine, action: int) -> int:
    """Whether it loses the game at once in every world. The script finishes the move."""
    hunt = room(_Hunt)
    wipe(hunt.path[0].table)
    hunt.engine, hunt.hunter, table = engine, view.core.decider, hunt.path[1].table
    for world in range(_WORLDS):
        _imagine(hunt, view, world)
        _play(hunt, hunt.path[0].table, action, table)
        while not table.core.over and _is_mid_move(table, hunt.hunter):
            _play(hunt, table, ask_script(engine, table), hunt.path[2].table)
            copy_bytes(address_of(table), address_of(hunt.path[2].table), _TABLE_SIZE)
        is_out = table.core.roles[hunt.hunter] == Role.CIMA and not has(table.alive, hunt.hunter)
        if not (table.core.winners or is_out) or has(table.core.winners, hunt.hunter):
            return False
    return True


@rule
def _is_mid_move(table: State, mover: int) -> bool:
    is_asked = table.pending.now.step != Step.PLAY or table.pending.picking.kind != NOBODY
    return is_asked and table.turn == mover and table.phase == Phase.PLAY


@rule
def _risk(hunt: _Hunt, view: State, action: int, limit: float) -> float:
    """The worlds in which it leads to no win. It answers `limit` once fewer are unlikely.

    One more world, in which the victims have all the luck, counts half. It tells a sure win from
    a likely one.
    """
    _imagine(hunt, view, _WORLDS)
    _fortify(view, hunt.victims, hunt.path[0].table)
    risk = 0.0 if _wins(hunt, action) else 0.5
    for world in range(_WORLDS if risk else _WORLDS_IF_SURE):
        if risk >= limit or risk >= 2 + max(world - 1, 0) * _MOST_MISSES // _WORLDS:
            return limit
        _imagine(hunt, view, world)
        risk += not _wins(hunt, action)
    return risk


@rule
def _imagine(hunt: _Hunt, view: State, world: int) -> None:
    hunt.world = mix(view.discard_size, world)
    call(hunt.engine.resample, view, hunt.world, hunt.path[0].table)


@rule
def _fortify(view: State, victims: int, table: State) -> None:
    """Make them all foes, and exchange their unseen cards for the deck's repairs and dodges."""
    for seat in bits(victims):
        if view.core.roles[seat] == NOBODY:
            table.core.roles[seat] = Role.CIMA  # whose death gives no cards
        hand = table.seats[seat].hand
        for card in members(hand.words):
            if not (contains(view.seats[seat].hand.words, card) or has(_SAVING, table.kind[card])):
                place = _place_of(view, table, 1 << Card.REPAIR)
                place = _place_of(view, table, _SAVING) if place == NOBODY else place
                if place != NOBODY:
                    lift(table, hand, card)
                    put(table, hand, table.piles[place])
                    table.piles[place] = card
    _raise_hearts(view, table, _raise_hearts(view, table, table.deck_size - 1, _SAVING), -1)


@rule
def _raise_hearts(view: State, table: State, top: int, kinds: int) -> int:
    """Put the deck's hearts of these kinds at `top` and below it. Returns the next place."""
    for place in range(top):
        card = table.piles[place]
        is_wanted = _is_heart(table, card) and has(kinds, table.kind[card])
        if place < top and view.piles[top] == NOBODY and is_wanted:
            table.piles[top], table.piles[place] = card, table.piles[top]
            top -= 1
    return top


@rule
def _place_of(view: State, table: State, kinds: int) -> int:
    """In the deck, of an unseen card of one of these kinds; or NOBODY."""
    for place in range(table.deck_size):
        if view.piles[place] == NOBODY and has(kinds, table.kind[table.piles[place]]):
            return place
    return NOBODY


@rule
def _is_heart(table: State, card: int) -> bool:
    return suit_of(table, table.face[card]) == Suit.HEARTS


@rule
def _wins(hunt: _Hunt, first: int) -> bool:
    """Depth first, from the path's first table."""
    depth = 0
    wipe(hunt.path[0].untried)
    allow(hunt.path[0].untried, first)
    while hunt.nodes:
        node = hunt.path[depth]
        if node.untried.size:
            action, after = node.untried.first, hunt.path[depth + 1]
            remove(node.untried.words, action)
            _play(hunt, node.table, action, after.table)
            if after.table.core.over and has(after.table.core.winners, hunt.hunter):
                return True
            depth += depth + 2 < _DEEPEST and _open(hunt, after)
            hunt.nodes -= 1
        elif depth:
            hunt.failed[node.key & _REMEMBERED - 1] = node.key
            depth -= 1
        else:
            break
    return False


@rule
def _play(hunt: _Hunt, before: State, action: int, table: State) -> None:
    """On to the hunter's next choice. Passing is a defender's last legal action."""
    engine, core = hunt.engine, table.core
    copy_bytes(address_of(table), address_of(before), _TABLE_SIZE)
    call(engine.step, table, action)
    while not core.over and table.turn == hunt.hunter:
        if table.pending.now.step == Step.RESCUE and core.decider == hunt.hunter:
            action = Action.PASS
        elif has(_DEFENDING, table.pending.now.step):
            action = core.legal.first
        elif core.decider != hunt.hunter or is_plain_detail(table):
            action = ask_script(engine, table)
        else:
            return
        call(engine.step, table, action)


@rule
def _open(hunt: _Hunt, node: _Node) -> bool:
    """Whether to search on from it."""
    table, node.key = node.table, 0
    if table.core.over or table.turn != hunt.hunter or table.phase == Phase.DISCARD:
        return False
    if table.pending.now.step == Step.PLAY:
        node.key = _key_of(hunt, table)
        has_failed = hunt.failed[node.key & _REMEMBERED - 1] == node.key
        if has_failed or not may_win(table, hunt.victims):
            return False
    list_promising(table, hunt.victims, node.untried)
    if table.pending.now.step == Step.PLAY:
        drop_reorderings(table, hunt.victims, node.untried)
    return True


@rule
def _key_of(hunt: _Hunt, table: State) -> int:
    key = mix(hunt.world, table.bangs)
    for word in range(WORDS):
        key = mix(key, table.seats[hunt.hunter].hand.words[word])
    for seat in bits(table.alive):
        player = table.seats[seat]
        key = mix(key, player.table.kinds << 16 ^ player.hand.size << 8 ^ player.life)
    return key
