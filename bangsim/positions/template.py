"""From options, and perhaps a position, to a table that is ready to be dealt.

This is the boundary: compiled code trusts whatever passes here.
"""

from collections import Counter
from collections.abc import Mapping
from typing import Any, TypeVar

from bangsim.content.cards import GREEN, Card
from bangsim.content.catalog import BUILT_IN, BUILT_IN_ROWS, Catalog
from bangsim.content.characters import CHARACTERS, Character, Reveal, Role
from bangsim.content.event_cards import EVENT_CARDS
from bangsim.content.faces import RANK_NAMES, faces_for
from bangsim.options import Options
from bangsim.positions.load import give_named_faces, lay_out
from bangsim.positions.schema import Position, SeatPosition
from bangsim.rules.piles import to_deck
from bangsim.state import UNSET, Double, LaterCard, State
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.native import NOBODY, mask_of

T = TypeVar("T")


def implied_options(position: Any) -> Plain:
    seats = position.get("seats") if isinstance(position, Mapping) else None
    return {"num_players": len(seats)} if isinstance(seats, list) and 4 <= len(seats) <= 8 else {}


def template(options: Options, given: Mapping[str, Any] | None) -> State:
    game, catalog = State(), options.catalog
    position = None if given is None else Position.parse(given, "position", catalog)
    seats = [SeatPosition()] * options.num_players
    if position is not None and position.seats is not None:
        seats = position.seats
    if len(seats) != options.num_players:
        raise InputError(f"position: it has {len(seats)} seats, for {options.num_players} players")
    _set_rules(game, options)
    _set_designs(game, catalog)
    _set_seats(game, options, seats)
    faces = faces_for(catalog.cards, options.deck, options.faces)
    if position is None:
        _number_cards(game, catalog, faces)
        for card in range(game.num_cards):
            to_deck(game, card)
        game.rules.loose = game.deck_size
    else:
        give_named_faces(catalog, faces, position)
        _number_cards(game, catalog, faces)
        lay_out(game, catalog, position, seats)
    _check_pool(game)
    return game


def _set_rules(game: State, options: Options) -> None:
    game.core.seats = options.num_players
    game.core.outcome = game.core.decider = game.event = game.ghost = NOBODY
    game.alive = (1 << options.num_players) - 1
    rules = game.rules
    rules.pool = mask_of(options.pool)
    rules.max_decisions = options.max_decisions
    rules.nuke_ranks = mask_of(map(RANK_NAMES.index, options.nuke_ranks))
    rules.nuke_damage = options.nuke_damage
    rules.colony_bonus = options.colony_bonus
    rules.bounty = options.bounty
    rules.reveal = Reveal.of(options.reveal_roles)
    rules.events = options.with_events
    rules.shuffle_faces = options.shuffle_faces
    rules.point_blank_is_gun = options.point_blank_is_gun
    rules.self_attack = options.self_attack
    for number, spec in enumerate(options.catalog.characters):
        rules.life[number] = options.character_life.get(spec.id, spec.life)
    for event, copies in enumerate(options.event_deck):
        game.events_left[event] = copies


def _set_designs(game: State, catalog: Catalog) -> None:
    """All but the cards, which `_number_cards` adds."""
    designs, rows = game.designs, catalog.rows[BUILT_IN_ROWS:]
    for index, spec in enumerate(catalog.characters[CHARACTERS:]):
        designs.doubles[index] = Double(spec.like, spec.repeats)
        designs.own_rows[index] = catalog.rows_of(spec.id)
    for index, event in enumerate(catalog.events[EVENT_CARDS:]):
        designs.events[index] = catalog.rows_of(event.id)
    for index, each in enumerate(rows):
        designs.rows[index] = each.row
    game.rules.num_rows = len(rows)
    game.rules.has_designs = catalog is not BUILT_IN


def _either(named: list[T | None], fixed: list[T | None] | None) -> list[T | None]:
    """A position's choice for each seat, or else the options'."""
    fixed = (fixed or []) + [None] * len(named)
    return [choice or fixed[seat] for seat, choice in enumerate(named)]


def _set_seats(game: State, options: Options, seats: list[SeatPosition]) -> None:
    roles = _either([seat.role for seat in seats], options.roles)
    characters = _either([seat.character for seat in seats], options.characters)
    for role, number in enumerate(options.roles_in_play(roles)):
        game.rules.role_counts[role] = number
    for index, (role_id, character) in enumerate(zip(roles, characters, strict=True)):
        game.core.roles[index] = Role.of(role_id) if role_id else NOBODY
        game.seats[index].character = options.catalog.number(character) if character else NOBODY
        game.seats[index].ability = NOBODY
        game.seats[index].life = UNSET
    game.held = mask_of(options.catalog.number(id) for id in characters if id)


def _number_cards(game: State, catalog: Catalog, faces: Mapping[int, list[int]]) -> None:
    rules, kinds = game.rules, [spec.row.model for spec in catalog.cards]
    cards = sorted((kinds[title], title, face) for title in faces for face in faces[title])
    for number, (kind, title, face) in enumerate(cards):
        game.kind[number], game.face[number] = kind, face
        if title != kind and (number == 0 or cards[number - 1][1] != title):
            spec, rules.has_designs = catalog.cards[title], True
            later = LaterCard(spec.row, title, number, catalog.rows_of(spec.id))
            game.designs.cards[rules.num_later_cards] = later
            rules.num_later_cards += 1
    copies = Counter(kind for kind, _, _ in cards)
    for kind in sorted(Card):
        game.first[kind + 1] = game.first[kind] + copies[kind]
    rules.green_cards = mask_of(copies) & GREEN != 0
    rules.twins = rules.shuffle_faces or len(set(cards)) < len(cards)


def _check_pool(game: State) -> None:
    wanted = sum(game.seats[seat].character == NOBODY for seat in range(game.core.seats))
    free = (game.rules.pool & ~game.held).bit_count()
    if wanted > free and not game.rules.pool & 1 << Character.NONE:
        raise InputError(
            f"option character_pool: {wanted} seats need a character, but {free} are left"
        )
