"""BANG!'s invariants, and evidence that each card, ability and event takes effect.

For what works silently the evidence is a twin of the game without it, which plays out differently.
"""

from bangsim.content.cards import BLUE, CARD_IDS, CARD_SPECS, GREEN, GUNS, MAX_CARDS, YELLOW, Card
from bangsim.content.characters import CHARACTER_SPECS, CHARACTERS, Character, Outcome, Role
from bangsim.content.event_cards import EVENT_SPECS, EventCard
from bangsim.events.kinds import EventKind
from bangsim.observe.view import STATE_SIZE
from bangsim.rows import ability_of, named_of, row_of_title, title_of
from bangsim.rules.piles import CardList, discard_at
from bangsim.rules.playing import run_play
from bangsim.rules.powers import set_ability
from bangsim.rules.zones import laid_card, lift_from_table
from bangsim.state import WORDS, CardSet, State, Step
from simcore.log import CAPACITY, Log
from simcore.native import (
    NOBODY,
    Entry,
    address_of,
    at,
    bits,
    call,
    contains,
    copy_bytes,
    count,
    has,
    insert,
    members,
    rule,
    scratch,
    wipe,
)
from simcore.state import TRUNCATED
from simcore.streams import below, pick
from tests.battery.audit import Audit

ABILITY = len(CARD_IDS)
EVENT = ABILITY + CHARACTERS


def subjects(setup):
    return [
        *(f"card {id}" for id in CARD_IDS),
        *(f"ability {id}" for id in Character.ids()),
        *(f"event {id}" for id in EventCard.ids()),
    ]


# Under the default options, which have no later content.
WITHOUT_EFFECT = {
    "ability none",
    *(f"card {spec.id}" for spec in CARD_SPECS if not spec.printed),
    *(f"ability {spec.id}" for spec in CHARACTER_SPECS if spec.id != spec.model.id),
    *(f"event {spec.id}" for spec in EVENT_SPECS if spec.like is not None),
}


@Entry
def check(game: State) -> None:
    _check_cards(game)
    for seat in range(game.core.seats):
        _check_seat(game, seat)
    _check_outcome(game)
    if not game.core.over:
        assert has(game.alive, game.core.decider), "the dead decide nothing"
        fewest = 1 if game.pending.now.step == Step.PLAY else 2
        assert game.core.legal.size >= fewest, "a question needs a choice"
        assert game.two_left == (count(game.living) <= 2), "two_left is stale"
        if game.pending.now.step == Step.PLAY:
            assert game.pending.depth == 1, "a card was left unsettled"
            assert game.offer.size == 0, "cards were left on offer"


@rule
def _add_zone(game, zone, placed):
    kinds = size = 0
    for card in members(zone.words):
        kinds |= 1 << game.kind[card]
        size += 1
    assert zone.size == size, "a zone's size is stale"
    assert zone.kinds == kinds, "a zone's kinds are stale"
    for word in range(WORDS):
        placed.words[word] |= zone.words[word]
    return size


@rule
def _check_cards(game):
    placed = scratch(CardSet)
    total = _add_zone(game, game.offer, placed) + game.deck_size + game.discard_size
    for seat in range(game.core.seats):
        total += _add_zone(game, game.seats[seat].hand, placed)
        total += _add_zone(game, game.seats[seat].table, placed)
    for index in range(game.deck_size + game.discard_size):
        card = game.piles[
            index if index < game.deck_size else MAX_CARDS - 1 - index + game.deck_size
        ]
        assert card < game.num_cards, "there is no such card"
        assert not (game.two_left and game.kind[card] == Card.REPAIR), "a repair stayed in the game"
        insert(placed.words, card)
    discards = scratch(CardList).cards
    for index in range(game.discard_size):
        discards[game.kind[discard_at(game, index)]] += 1
    for kind in range(len(game.discarded)):
        assert game.discarded[kind] == discards[kind], "the discards are miscounted"
    for copy in bits(game.removed):
        card = game.first[Card.REPAIR] + copy
        assert game.two_left, "a card left too soon"
        assert game.kind[card] == Card.REPAIR, "the wrong card left the game"
        insert(placed.words, card)
        total += 1
    different = count(placed.words[0]) + count(placed.words[1]) + count(placed.words[2])
    assert total == different == game.num_cards, "every card is in exactly one place"


@rule
def _is_pending(game, step, seat):
    found = game.pending.now.step == step and seat in (NOBODY, game.pending.now.seat)
    for depth in range(game.pending.depth):
        frame = game.pending.stack[depth]
        found |= frame.step == step and seat in (NOBODY, frame.seat)
    return found


@rule
def _check_seat(game, index):
    seat = game.seats[index]
    table = seat.table.kinds
    assert seat.life <= seat.max_life, "too much life"
    assert seat.table.size == count(table), "two table cards of one id"
    assert table & YELLOW == 0, "a yellow card on the table"
    assert count(table & (GUNS | game.rules.point_blank_is_gun << Card.POINT_BLANK)) <= 1, (
        "two guns"
    )
    assert seat.ready & ~(table & GREEN) == 0, "a card is ready that is not there"
    assert not (index == game.colony and has(table, Card.JAIL)), "the Colony is in jail"
    assert has(game.holders[seat.named], index), "holders is stale"
    if has(game.living, index):
        assert seat.life > 0 or _is_pending(game, Step.DYING, index), "alive without life"
    else:
        assert seat.life == 0, "dead with life"
        if seat.hand.size + seat.table.size and index != game.ghost and not game.core.over:
            assert _is_pending(game, Step.INHERIT, NOBODY), "the dead hold cards"


@rule
def _check_outcome(game):
    enemies = winners = 0
    for seat in bits(game.alive):
        enemies += game.core.roles[seat] in (Role.FEDERATION, Role.CIMA)
    outcome = NOBODY if enemies else Outcome.COLONY_SIDE
    if not has(game.alive, game.colony):
        outcome = Outcome.FEDERATION
        for seat in bits(game.alive):
            if game.alive == 1 << seat and game.core.roles[seat] == Role.CIMA:
                outcome, winners = Outcome.CIMA, 1 << seat
    for seat in range(game.core.seats):
        role = game.core.roles[seat]
        winners |= int(outcome == Outcome.FEDERATION and role == Role.FEDERATION) << seat
        winners |= int(outcome == Outcome.COLONY_SIDE and role <= Role.ZEON) << seat
    if outcome == NOBODY and game.core.decisions >= game.rules.max_decisions:
        outcome = TRUNCATED
    assert game.core.outcome == outcome, "the outcome follows from who is alive"
    assert game.core.winners == winners, "the winners follow from the outcome"


@Entry
def watch(game: State, audit: Audit, action: int) -> None:
    twin = at(State, audit.twin)
    if audit.subject >= 0 and not _play_alike(game, twin, audit.subject):
        audit.effects[audit.subject] += 1
        audit.subject = -1
    if action == NOBODY:
        _credit_played_cards(game, at(Log, game.log), audit)
        return
    if game.pending.now.step == Step.SCRAP:
        audit.effects[EVENT + EventCard.DENDROBIUM] += 1
    if game.pending.now.step == Step.PLAY and game.pending.picking.kind == NOBODY:
        audit.subject = -1
        if below(audit.stream, 1 + audit.branching // 8) == 0:
            copy_bytes(audit.twin, address_of(game), STATE_SIZE)
            audit.subject = _take_something_out(twin, audit.stream)
            if not _still_offers(twin, action):
                audit.effects[audit.subject] += 1
                audit.subject = -1
    if audit.subject >= 0:
        call(audit.step, twin, action)


@rule
def _take_something_out(twin, stream):
    seat, sort = twin.turn if below(stream, 2) else pick(stream, twin.alive), below(stream, 3)
    player = twin.seats[seat]
    if sort == 0 and player.table.kinds & BLUE:
        kind = pick(stream, player.table.kinds & BLUE)
        card = laid_card(twin, seat, kind)
        lift_from_table(twin, seat, card)
        return _subject(twin, title_of(twin, card))
    if sort == 1 and twin.event != NOBODY:
        event, twin.event = twin.event, NOBODY
        for each in range(twin.core.seats):
            set_ability(twin, each, twin.seats[each].ability)
        if event == EventCard.NEUE_ZIEL:
            set_ability(twin, seat, ability_of(twin, player.character))
        if event == EventCard.SOLAR_SYSTEM:
            twin.events_left[event] = 0
        return EVENT + event
    character, player.character = player.character, Character.NONE
    set_ability(twin, seat, Character.NONE)
    return ABILITY + named_of(twin, character)


@rule
def _still_offers(twin, action):
    """Ask the play step again, since what was taken out may have made the action legal."""
    wipe(twin.core.legal)
    run_play(twin, twin.pending.now)
    return contains(twin.core.legal.words, action)


@rule
def _play_alike(game, twin, subject):
    alike = game.core.decider == twin.core.decider and game.deck_size == twin.deck_size
    alike &= subject < ABILITY or game.discard_size == twin.discard_size
    for word in range(2):
        alike &= game.core.legal.words[word] == twin.core.legal.words[word]
    for seat in range(game.core.seats):
        alike &= game.seats[seat].life == twin.seats[seat].life
        alike &= game.seats[seat].hand.size == twin.seats[seat].hand.size
    return alike


@rule
def _subject(game, title):
    """A designer's card is credited to its model."""
    return title if title < ABILITY else row_of_title(game, title).model


@rule
def _credit_played_cards(game, log, audit):
    """A yellow or green card took effect if the log shows a consequence."""
    played = answered = NOBODY
    for index in range(min(log.count, CAPACITY)):
        event = log.events[index]
        match event.kind:
            case EventKind.PLAY | EventKind.USE | EventKind.RESCUE:
                played, answered = _subject(game, event.subject), NOBODY
            case EventKind.ANSWER:
                answered = _subject(game, event.subject)
            case EventKind.DODGE if answered != NOBODY:
                audit.effects[answered] += 1
                answered = NOBODY
            case (
                EventKind.HURT
                | EventKind.HEAL
                | EventKind.DRAW
                | EventKind.TAKE
                | EventKind.DESTROY
                | EventKind.KEEP
            ):
                if played != NOBODY:
                    audit.effects[played] += 1
                played = NOBODY
            case EventKind.TURN | EventKind.LAY | EventKind.ABILITY:
                played = answered = NOBODY
