"""The weights and their defaults. A wound dealt is worth about 1."""

from typing import Annotated, get_args

from simcore.native import F64, Record


class Weights(Record):
    # What the dragon's cards are worth in its hand, by symbol.
    dragon_keep_move: Annotated[F64, 0.1]  # for each step
    dragon_keep_fly: Annotated[F64, 0.4]
    dragon_keep_bite: Annotated[F64, 0.2]  # for each wound
    dragon_keep_last_bite: Annotated[F64, 0.2]
    dragon_keep_fire: Annotated[F64, 0.3]  # for each wound
    dragon_keep_shield: Annotated[F64, 1.0]
    # Its attacks.
    dragon_hit_berserker: Annotated[F64, 1.0]  # for each wound
    dragon_hit_archer: Annotated[F64, 1.2]
    dragon_hit_hunter: Annotated[F64, 1.2]
    dragon_hit_sturdy: Annotated[F64, -0.05]  # times the victim's life
    dragon_hit_any: Annotated[F64, 0.0]  # for each victim
    dragon_kill: Annotated[F64, 1.0]
    dragon_attack_first: Annotated[F64, 0.3]  # with an action to follow
    dragon_attack_unshielded: Annotated[F64, 0.0]  # the dwarves hold one card at most
    # Where it stands.
    dragon_contact: Annotated[F64, -0.6]  # next to any dwarf
    dragon_contact_two: Annotated[F64, -0.8]
    dragon_contact_three: Annotated[F64, -0.2]
    dragon_contact_cards: Annotated[F64, -0.1]  # times the dwarves' hand
    dragon_contact_shielded: Annotated[F64, 0.1]
    dragon_contact_frail: Annotated[F64, -0.2]  # without armour
    dragon_near: Annotated[F64, -0.2]  # for each dwarf two hexes away
    dragon_near_any: Annotated[F64, -0.1]
    dragon_in_sight: Annotated[F64, -0.3]  # of the archer
    dragon_room: Annotated[F64, 0.0]  # for each neighbouring hex
    dragon_bite_next: Annotated[F64, 0.7]  # for each wound that the next action could deal
    dragon_fire_next: Annotated[F64, 0.6]
    dragon_bite_later: Annotated[F64, 0.0]  # likewise, next turn
    dragon_fire_later: Annotated[F64, 0.0]
    dragon_prey: Annotated[F64, 0.2]  # next to the weakest dwarf, with a bite to follow
    dragon_move_first: Annotated[F64, -0.1]
    # Drawing.
    dragon_draw: Annotated[F64, 1.0]
    dragon_draw_held: Annotated[F64, -0.15]  # for each card in the hand
    dragon_draw_over: Annotated[F64, -0.4]  # for each card over the limit
    dragon_draw_first: Annotated[F64, 0.2]
    dragon_draw_unshielded: Annotated[F64, 0.1]
    dragon_draw_ahead: Annotated[F64, 0.0]  # for each card that it has more than the dwarves
    # Shielding, if these add up to more than the card is worth.
    dragon_block: Annotated[F64, 0.5]
    dragon_block_wound: Annotated[F64, 1.0]
    dragon_block_held: Annotated[F64, 0.0]
    dragon_block_last: Annotated[F64, 0.0]  # with its only shield
    # Escaping from the net, if these add up to more than 0.
    dragon_escape: Annotated[F64, 0.0]
    dragon_escape_contact: Annotated[F64, 0.0]  # for each adjacent dwarf
    dragon_escape_attack: Annotated[F64, -0.3]  # for each wound that it could deal instead
    dragon_escape_moves: Annotated[F64, 0.3]  # it holds a move or a flight that it could use
    dragon_escape_lame: Annotated[F64, -1.0]  # without legs and wings
    dragon_escape_held: Annotated[F64, 0.05]
    dragon_escape_threat: Annotated[F64, 0.0]  # times the dwarves' hand
    dragon_escape_hunter: Annotated[F64, 0.0]  # he lives

    # What the dwarves' cards are worth in their hand, by symbol.
    dwarf_keep_move: Annotated[F64, 0.1]  # for each step
    dwarf_keep_two_move: Annotated[F64, 0.2]
    dwarf_keep_axe: Annotated[F64, 0.5]  # for each wound
    dwarf_keep_last_axe: Annotated[F64, 0.2]
    dwarf_keep_two_axe: Annotated[F64, 1.1]
    dwarf_keep_crossbow: Annotated[F64, 0.5]
    dwarf_keep_net: Annotated[F64, 0.6]
    dwarf_keep_shield: Annotated[F64, 0.3]
    # Their attacks.
    dwarf_hit: Annotated[F64, 1.2]  # for each wound
    dwarf_hit_any: Annotated[F64, 0.0]
    dwarf_hit_crossbow: Annotated[F64, 0.0]
    dwarf_hit_netted: Annotated[F64, 0.0]
    dwarf_kill: Annotated[F64, 1.0]
    # Where a dwarf stands.
    dwarf_contact: Annotated[F64, 0.5]  # as the first next to the dragon
    dwarf_contact_two: Annotated[F64, 0.4]
    dwarf_contact_three: Annotated[F64, 0.1]
    dwarf_contact_pinned: Annotated[F64, 0.3]  # the dragon is netted or has no legs
    dwarf_contact_life: Annotated[F64, 0.03]  # times his life
    dwarf_contact_hunter: Annotated[F64, -0.1]
    dwarf_contact_archer: Annotated[F64, 0.0]
    dwarf_contact_cards: Annotated[F64, -0.03]  # times the dragon's hand
    dwarf_near: Annotated[F64, 0.15]  # two hexes away
    dwarf_in_line: Annotated[F64, -0.05]  # of the dragon's fire
    dwarf_same_line: Annotated[F64, -0.2]  # as another dwarf
    dwarf_room: Annotated[F64, 0.02]  # for each neighbouring hex
    dwarf_aim: Annotated[F64, 0.05]  # the archer has the dragon in sight
    dwarf_axe_next: Annotated[F64, 0.6]  # for each wound that the next action could deal
    dwarf_two_axe_next: Annotated[F64, 0.8]
    dwarf_crossbow_next: Annotated[F64, 0.6]
    dwarf_axe_later: Annotated[F64, 0.1]  # likewise, next turn
    dwarf_two_axe_later: Annotated[F64, 0.1]
    dwarf_crossbow_later: Annotated[F64, 0.1]
    dwarf_second_mover: Annotated[F64, 0.8]  # the share of his gain that counts
    dwarf_move_first: Annotated[F64, 0.0]
    # Drawing.
    dwarf_draw: Annotated[F64, 1.0]
    dwarf_draw_held: Annotated[F64, -0.15]
    dwarf_draw_over: Annotated[F64, -0.4]
    dwarf_draw_first: Annotated[F64, 0.1]
    dwarf_draw_unarmed: Annotated[F64, 0.1]
    # Shielding, if these add up to more than the card is worth.
    dwarf_block: Annotated[F64, -0.2]
    dwarf_block_wound: Annotated[F64, 0.5]
    dwarf_block_death: Annotated[F64, 1.0]
    dwarf_block_held: Annotated[F64, 0.05]
    dwarf_block_life: Annotated[F64, -0.03]  # times the victim's life
    dwarf_block_berserker: Annotated[F64, -0.1]
    dwarf_block_cards: Annotated[F64, 0.0]  # for each ten that they have left
    # The net.
    dwarf_net: Annotated[F64, 0.5]
    dwarf_net_contact: Annotated[F64, 0.3]  # for each adjacent dwarf
    dwarf_net_attack: Annotated[F64, 0.1]  # for each axe card in their hand
    dwarf_net_first: Annotated[F64, -0.2]
    dwarf_net_lame: Annotated[F64, -1.0]  # the dragon has no legs and no wings
    # Fury, before their last action, if these add up to more than 0.
    dwarf_fury: Annotated[F64, -2.2]
    dwarf_fury_attack: Annotated[F64, 0.7]  # for each wound that two cards could deal now
    dwarf_fury_second: Annotated[F64, 0.3]  # and for each by the weaker of those two cards
    dwarf_fury_kill: Annotated[F64, 0.5]  # that would be enough
    dwarf_fury_life: Annotated[F64, -0.05]  # times the berserker's life
    dwarf_fury_fatal: Annotated[F64, -1.0]
    dwarf_fury_pinned: Annotated[F64, 0.0]
    # Placing a wound: what a part is worth, for each wound that it takes to destroy.
    dwarf_wound_legs: Annotated[F64, 0.5]  # for each card that needs the part
    dwarf_wound_fire: Annotated[F64, 0.5]
    dwarf_wound_wings: Annotated[F64, 1.5]


DEFAULTS = {name: get_args(kind)[-1] for name, kind in Weights.__annotations__.items()}
